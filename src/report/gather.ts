// Brings the stored digests up to date, and returns those of the sessions that were asked about.
import { basename, resolve } from "node:path";
import { statePath } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { rememberProject } from "../platform/known-projects.ts";
import { memoized } from "../platform/memoized.ts";
import { findProject, folderNow, realPath } from "../platform/project.ts";
import { loadRulebook } from "../rulebook/load.ts";
import { belongsToProject, listTranscripts, startingFolder, transcriptsFolder } from "../session/locate.ts";
import type { Digest } from "./digest.ts";
import { scanAll } from "./pool.ts";
import { type ScanJob, Scanner } from "./scan.ts";
import { sessionFiles } from "./session-files.ts";
import type { RuleChoice } from "./session-rules.ts";
import { fileNameOf } from "./store.ts";

/** So many of the newest transcripts keep their place. An older one that grows is read whole, once. */
const MAY_GROW = 30;

export interface SessionChoice extends RuleChoice {
  /** A folder of the project. */
  cwd: string;
  all?: boolean;
  transcripts?: string;
  progress?(done: number, total: number): void;
}

export interface Session {
  digest: Digest;
  /** Its transcript is gone or unreadable, and only its counts are left. */
  pruned: boolean;
  audited?: boolean;
}

export interface Gathered {
  sessions: Session[];
  /** Transcripts of other projects. */
  elsewhere: number;
  unreadable: { transcript: string; error: string }[];
  warnings: string[];
}

export const identityOf = ({ transcript, id, started }: Digest): string => `${basename(transcript)} ${id} ${started}`;
/** The counts of a transcript that then lost lines. What it still holds counts once, as with a fork. */
const isFromBeforeCut = (name: string, { transcript }: Digest): boolean => name !== fileNameOf(transcript);
const byStart = ({ digest: a }: Session, { digest: b }: Session): number =>
  `${a.started} ${a.transcript}` < `${b.started} ${b.transcript}` ? -1 : 1;

export async function gather(scope: SessionChoice): Promise<Gathered> {
  const { preset, rulesOf } = scope;
  const [ruleFiles, enable] = [scope.ruleFiles?.map((path) => resolve(path)), scope.enable?.toSorted()];
  const choice = { ruleFiles, preset, enable, rulesOf };
  // A mistyped flag or config is the command's fault, not each session's.
  loadRulebook({ ...choice, cwd: scope.all ? rulesOf : scope.cwd, files: [] });
  const root = realPath(scope.transcripts ?? transcriptsFolder());
  const view = shortHash(JSON.stringify([root, choice]));
  const scanner = new Scanner(view, choice);
  const { store } = scanner;
  const project = findProject(scope.cwd).root;
  const isOurs = memoized(
    (folder?: string) => scope.all || (folder !== undefined && belongsToProject(folderNow(folder), project)),
  );
  const isOurRoot = memoized((folder?: string) => folder !== undefined && folderNow(folder) === project);
  const holds = (digest: Digest): boolean => isOurRoot(digest.project) || isOurs(digest.folder);

  const listed = listTranscripts(root).flatMap((path) => sessionFiles(path) ?? []);
  const newest = listed.toSorted((a, b) => b.modified - a.modified).slice(0, MAY_GROW);
  const remembered = new Set(store.names("history"));
  const live: Digest[] = [];
  const jobs: ScanJob[] = [];
  for (const files of listed) {
    const cached = store.cached(files.transcript);
    const unchanged = cached?.digest.stamp === files.stamp ? cached : undefined;
    if (unchanged ? !holds(unchanged.digest) : !(scope.all || isOurs(startingFolder(files.transcript)))) continue;
    if (unchanged && scanner.stillJudgedSo(unchanged)) live.push(unchanged.digest);
    else jobs.push({ ...files, mayGrow: newest.includes(files) });
  }
  const elsewhere = listed.length - live.length - jobs.length;
  for (const digest of live) if (!remembered.has(fileNameOf(digest.transcript))) store.remember(digest);

  const results = await scanAll({ view, choice, jobs }, scanner, scope.progress ?? ((): void => undefined));
  const unreadable = results.flatMap((result) => ("error" in result ? result : []));
  const ruleWarnings = scanner.archive.warnings;
  for (const result of results) {
    if ("error" in result) continue;
    live.push(result.digest);
    store.fault ??= result.fault;
    for (const warning of result.warnings) ruleWarnings.add(warning);
  }
  const pathsOf = (files: { transcript: string }[]): string[] => files.map(({ transcript }) => transcript);
  store.keepOnly("digests", pathsOf(listed));
  store.keepOnly("resume", pathsOf(newest));

  // So that the history follows the project when it is renamed.
  if (live.some(({ project: root }) => root === project)) store.trying(() => rememberProject(findProject(scope.cwd)));

  const warnings = [...ruleWarnings].sort();
  if (store.fault) warnings.push(`Cannot write in ${statePath()}: ${store.fault}. These counts are not kept`);
  const sessions = live.map((digest) => ({ digest, pruned: false }));
  // The host moves a transcript when its session changes worktree.
  const known = new Set(live.map(identityOf));
  const unclaimed = new Set(store.names("history"));
  for (const { transcript } of live) unclaimed.delete(fileNameOf(transcript));
  for (const name of unclaimed) {
    const digest = store.remembered(name);
    if (!digest) warnings.push(`${store.pathOf("history", name)} is damaged or from a newer version, and is left out`);
    else if (holds(digest) && (isFromBeforeCut(name, digest) || !known.has(identityOf(digest)))) {
      if (!isFromBeforeCut(name, digest)) known.add(identityOf(digest));
      sessions.push({ digest, pruned: true });
    }
  }
  unreadable.sort((a, b) => (a.transcript < b.transcript ? -1 : 1));
  return { sessions: sessions.sort(byStart), elsewhere, unreadable, warnings };
}

/** A transcript that was cut has two sets of counts, and is one session: one that stored counts must make whole. */
export function oneEach(sessions: Session[]): Session[] {
  const byTranscript = new Map<string, Session>();
  for (const session of sessions) {
    if (!byTranscript.get(session.digest.transcript)?.pruned) byTranscript.set(session.digest.transcript, session);
  }
  return [...byTranscript.values()];
}
