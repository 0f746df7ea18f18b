import { type Dependent, dependentsOf } from "../imports/graph.ts";
import { scanImports } from "../imports/scan.ts";
import type { IndexEntry } from "../index/format.ts";
import type { Trail } from "../open.ts";
import { selectFiles } from "../query/files.ts";
import { cite, type SessionCitation } from "./cite.ts";
import { filesOfDecision, findDecisions } from "./decisions.ts";
import { type Target, targetOf } from "./target.ts";

const READ_FOR_TEXT = 20;

export interface ForwardAnswer {
  read_as: Target["type"];
  /** The session that it starts from, where the question names or describes one. */
  from?: SessionCitation;
  files: string[];
  /** The changes to those files from there on, oldest first. */
  sessions: (SessionCitation & { link: string })[];
  importers: Dependent[];
}

async function startOf(
  trail: Trail,
  target: Target,
  present: string[],
): Promise<{ entry?: IndexEntry; files: string[] }> {
  if (target.type === "session") return { entry: target.entry, files: target.entry.files };
  if (target.type === "line") return { files: [target.file] };
  if (target.type === "file")
    return { files: [...(await selectFiles(target.name, [{ files: present }, ...trail.entries]))] };
  const [best] = (await findDecisions(trail, target.text, READ_FOR_TEXT)).found;
  return { entry: best?.entry, files: best ? filesOfDecision(best) : [] };
}

export async function forward(trail: Trail, question: string): Promise<ForwardAnswer> {
  const target = await targetOf(trail, question);
  const { files: present, importers } = scanImports(trail);
  const { entry: from, files } = await startOf(trail, target, present);
  const meant = new Set(files);
  const sessions = trail.entries.toReversed().flatMap((entry) => {
    if (from && (entry === from || entry.end < from.end)) return [];
    const shared = entry.files.filter((file) => meant.has(file));
    const link =
      shared.length > 0
        ? `changed ${shared.join(", ")}`
        : from && entry.cites.includes(` ${from.id} `) && `names ${from.id}`;
    return link ? { ...cite(entry), link } : [];
  });
  return { read_as: target.type, from: from && cite(from), files, sessions, importers: dependentsOf(files, importers) };
}
