import { pathWithin } from "../platform/portable-path.ts";
import type { AnyAct, CommandAct, CommitAct } from "../session/acts.ts";
import type { AvailableEvent, Call } from "../session/events.ts";
import { resolveWord } from "../shell/parse.ts";
import { isKnown } from "../shell/program.ts";
import { invocationOf } from "./commands/invocation.ts";

const MAX_PATHS = 150;
const MAX_NAMES = 400;
const STAT = /^ ?(\d+) files? changed(?:, (\d+) insertions?\(\+\))?(?:, (\d+) deletions?\(-\))?/m;

/** What the session has changed and has at hand, kept once for all checks. Paths are absolute. Plain JSON. */
export interface SessionWork {
  uncommitted: string[];
  /** What `git add` named since the last commit. */
  staged: string[];
  lastCommit: string[];
  committed: string[];
  /** The types of the sub-agents at work, by their call. */
  delegated: Record<string, string>;
  offered: Partial<Record<AvailableEvent["kind"], { names: string[]; complete: boolean }>>;
}

export function newWork(): SessionWork {
  return { uncommitted: [], staged: [], lastCommit: [], committed: [], delegated: {}, offered: {} };
}

const joined = (old: string[], more: string[], limit: number = MAX_PATHS): string[] =>
  [...new Set([...old, ...more])].slice(-limit);

/** A commit's size, where git printed it. */
export function sizeOf({ ending }: CommitAct): { files: number; lines: number } | undefined {
  const { output } = ending;
  // `git diff --stat` earlier on the line prints the same form.
  const stat = STAT.exec(output.slice(Math.max(0, output.search(/^\[[^\]]+ [0-9a-f]{6,40}\] /m))));
  return stat ? { files: Number(stat[1]), lines: Number(stat[2] ?? 0) + Number(stat[3] ?? 0) } : undefined;
}

function noteStaging(work: SessionWork, { program, folder }: CommandAct): void {
  const { words, flags } = invocationOf(program);
  const [verb, ...paths] = words;
  if (verb !== "add" && !(verb === "commit" && flags.includes("--all"))) return;
  const named = verb === "add" ? paths.map((path) => resolveWord(folder, path)) : [];
  const isPlain = (path: string): boolean => isKnown(path) && !path.includes("*");
  work.staged = joined(work.staged, named.length > 0 && named.every(isPlain) ? named : [folder]);
}

function noteCommit(work: SessionWork): void {
  const isStaged = (path: string): boolean => work.staged.some((named) => pathWithin(named, path) !== undefined);
  const namedFiles = work.staged.filter((path) => /[^/]\.\w+$/.test(path));
  work.lastCommit = joined(work.uncommitted.filter(isStaged), namedFiles);
}

export function noteAct(work: SessionWork, act: AnyAct): void {
  if (act.type === "change" && isKnown(act.path) && !work.uncommitted.includes(act.path))
    work.uncommitted = joined(work.uncommitted, [act.path]);
  if (act.type === "command" && act.program.name === "git") noteStaging(work, act);
  if (act.type !== "commit") return;
  noteCommit(work);
  if (!act.succeeded) return;
  work.committed = joined(work.committed, work.lastCommit);
  work.uncommitted = work.uncommitted.filter((path) => !work.lastCommit.includes(path));
  work.staged = [];
}

export function noteDelegation(work: SessionWork, { at, action }: Call, stage: "began" | "ended"): void {
  if (action.type !== "delegate") return;
  if (stage === "began") work.delegated[at.id] = action.agentType;
  else delete work.delegated[at.id];
}

export function noteOffer({ offered }: SessionWork, { kind, names, removed, complete }: AvailableEvent): void {
  const old = complete ? undefined : offered[kind];
  const all = joined(old?.names ?? [], names, MAX_NAMES).filter((name) => !removed.includes(name));
  offered[kind] = { names: all, complete: (complete || old?.complete === true) && all.length < MAX_NAMES };
}
