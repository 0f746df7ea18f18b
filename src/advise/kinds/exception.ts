// A rule that holds everywhere but in one folder, or for one subcommand, may lack an exception.
import { extname } from "node:path";
import { counted } from "../../platform/text.ts";
import type { RuleReport } from "../../report/report.ts";
import { invocationOf } from "../../rules/commands/invocation.ts";
import { purposesOf } from "../../rules/commands/purposes.ts";
import { SCRIPT_RUNNERS } from "../../rules/commands/spellings.ts";
import { programsOf } from "../../shell/parse.ts";
import type { Proposal } from "../advice.ts";
import { loneSentence, replaceLine } from "../edits.ts";
import { foldersAbove, footprintsOf } from "../footprints.ts";
import { fileAt, type Grounds } from "../grounds.ts";
import { quoted } from "../wording.ts";

const MIN_BREAKS = 5;
const MIN_SESSIONS = 3;
const MOST = 0.8;
/** A package manager's subcommands that are no part of what a rule on its choice is about. */
const SIDE_USES = ["publish", "pack", "view", "info", "login", "whoami", "version", "audit", "outdated", "config"];

interface Case {
  words: string;
  evidence: string;
}

/** The longest name that most breaks have, across enough sessions. */
function commonest(breaks: { transcript: string; names: string[] }[]): { name: string; count: number } | undefined {
  const names = [...new Set(breaks.flatMap((each) => each.names))].sort((a, b) => b.length - a.length);
  for (const name of names) {
    const having = breaks.filter((each) => each.names.includes(name));
    const sessions = new Set(having.map(({ transcript }) => transcript)).size;
    if (having.length >= Math.max(MIN_BREAKS, MOST * breaks.length) && sessions >= MIN_SESSIONS)
      return { name, count: having.length };
  }
  return undefined;
}

function oneFolder({ moments, text, applied, broken }: RuleReport, grounds: Grounds): Case | undefined {
  const changes = new Map(footprintsOf(grounds).flatMap(({ changed }) => [...changed]));
  const paths = moments.map(({ id, transcript }) => ({ transcript, changed: changes.get(id) ?? [] }));
  const found = commonest(
    paths.map(({ transcript, changed: [path, ...more] }) => ({
      transcript,
      names: path && more.length === 0 ? foldersAbove(path) : [],
    })),
  );
  if (!found || foldersAbove(`${found.name}/x`).some((folder) => text.includes(folder))) return undefined;
  // Breaks gather where the work is. It is a sign only where most work on such files was elsewhere.
  const types = new Set(paths.flatMap(({ changed }) => changed.map(extname)));
  const alike = [...changes.values()].flat().filter((path) => types.has(extname(path)));
  const elsewhere = alike.filter((path) => !path.startsWith(`${found.name}/`)).length;
  if (2 * elsewhere < alike.length || applied < 2 * broken) return undefined;
  return {
    words: `in \`${found.name}/\``,
    evidence: `${found.count} of the breaks are in \`${found.name}/\`, though ${elsewhere} of ${counted(alike.length, "edit")} of such files were elsewhere.`,
  };
}

function sideUsesIn(command: string): string[] {
  return programsOf(command).flatMap((program) => {
    const { name, words } = invocationOf(program);
    const isSide = SCRIPT_RUNNERS.has(name) && SIDE_USES.includes(words[0] ?? "") && purposesOf(program).length === 0;
    return isSide ? `${name} ${words[0]}` : [];
  });
}

function oneForm({ moments, text, applied, broken }: RuleReport): Case | undefined {
  const found = commonest(moments.map(({ transcript, quote = "" }) => ({ transcript, names: sideUsesIn(quote) })));
  if (!found || found.name.split(" ").every((word) => text.includes(word)) || applied < 2 * broken) return undefined;
  return { words: `for \`${found.name}\``, evidence: `${found.count} of the breaks are \`${found.name}\`.` };
}

export function exceptionTo(
  row: RuleReport,
  grounds: Grounds,
): Pick<Proposal, "kind" | "text" | "evidence" | "edits"> | undefined {
  const { path, line, moments } = row;
  const found = line && moments.length >= MIN_BREAKS && (oneForm(row) ?? oneFolder(row, grounds));
  if (!found) return undefined;
  const file = fileAt(grounds, path);
  const old = file && loneSentence(file, line);
  const excepted = old?.replace(/\.?(\s*<!--.*)?\s*$/, (_end, comment = "") => `, except ${found.words}.${comment}`);
  return {
    kind: "exception",
    text: `${quoted(row.text)} may need an exception: add "except ${found.words}".`,
    evidence: [found.evidence],
    edits: file && excepted ? replaceLine(file, line, excepted) : undefined,
  };
}
