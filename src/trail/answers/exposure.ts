import { posix } from "node:path";
import { dependentsOf, type Importers } from "../imports/graph.ts";
import { scanImports } from "../imports/scan.ts";
import type { IndexEntry } from "../index/format.ts";
import type { Trail } from "../open.ts";
import { SHARED_FILES } from "../words.ts";
import { cite, type SessionCitation } from "./cite.ts";
import { filesOfDecision, findDecisions } from "./decisions.ts";
import { targetOf } from "./target.ts";

interface Exposed extends SessionCitation {
  /** 0 for a session that speaks of the decision itself, else one more than the session that it rests on. */
  depth: number;
  rests_on?: string;
  link: string;
}

export interface ExposureAnswer {
  /** Oldest first. Empty where there is no evidence of the decision. */
  sessions: Exposed[];
  closest: SessionCitation[];
}

interface Origin {
  link: string;
  files: string[];
}

/** The files that carry a session's work on. One that all work touches does so only where there is no other. */
function carriers(files: string[], isOrigin: boolean): string[] {
  const own = files.filter((file) => !SHARED_FILES.has(posix.basename(file).toLowerCase()));
  return own.length === 0 && isOrigin ? files : own;
}

/** One pass in order of time, since a session can rest only on earlier ones. */
function spread(oldestFirst: IndexEntry[], origins: Map<IndexEntry, Origin>, importers: Importers): Exposed[] {
  const exposed = new Map<string, Exposed>();
  /** Each file that rests on the decision, with the first session that made it so. */
  const reached = new Map<string, { on: Exposed; link: string }>();
  const seen = new Set<string>();

  const footingOf = ({ cites, files }: IndexEntry): { on: Exposed; link: string } | undefined => {
    const named = cites.split(" ").flatMap((id) => exposed.get(id) ?? []);
    const footings = [
      ...named.map((on) => ({ on, link: `names ${on.session_id}` })),
      ...files.flatMap((file) => reached.get(file) ?? []),
    ];
    return footings.sort((a, b) => a.on.depth - b.on.depth)[0];
  };

  for (const entry of oldestFirst) {
    const [origin, footing] = [origins.get(entry), footingOf(entry)];
    const link = [origin?.link, footing?.link].filter(Boolean).join("; it ");
    if (!link) continue;
    const depth = origin || !footing ? 0 : footing.on.depth + 1;
    const on = { ...cite(entry), depth, rests_on: footing?.on.session_id, link };
    exposed.set(entry.id, on);
    const files = carriers(origin && !footing ? origin.files : entry.files, origin !== undefined);
    for (const file of files)
      if (!reached.has(file)) reached.set(file, { on, link: `changed ${file} after ${entry.id} did` });
    for (const { file, depth: steps, imports, origin: root } of dependentsOf(files, importers, seen)) {
      const chain = steps === 1 ? root : `${imports} and through it ${root}`;
      reached.set(file, { on, link: `changed ${file}, which imports ${chain}, which ${entry.id} changed` });
    }
  }
  return [...exposed.values()];
}

async function originsOf(
  trail: Trail,
  question: string,
): Promise<{ origins: [IndexEntry, Origin][]; closest: SessionCitation[] }> {
  const target = await targetOf(trail, question);
  if (target.type === "text") {
    const { found, closest } = await findDecisions(trail, target.text, Infinity);
    return { origins: found.map((one) => [one.entry, { link: one.link, files: filesOfDecision(one) }]), closest };
  }
  if (target.type === "session") {
    return {
      origins: [[target.entry, { link: "the session that was named", files: target.entry.files }]],
      closest: [],
    };
  }
  const meant = target.type === "file" ? target.recorded : new Set([target.file]);
  const origins = trail.entries.flatMap((entry): [IndexEntry, Origin][] => {
    const files = entry.files.filter((file) => meant.has(file));
    return files.length > 0 ? [[entry, { link: `changed ${files.join(", ")}`, files }]] : [];
  });
  return { origins, closest: [] };
}

export async function exposure(trail: Trail, question: string): Promise<ExposureAnswer> {
  const { origins, closest } = await originsOf(trail, question);
  if (origins.length === 0) return { sessions: [], closest };
  return { sessions: spread(trail.entries.toReversed(), new Map(origins), scanImports(trail).importers), closest };
}
