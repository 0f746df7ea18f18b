import { statSync } from "node:fs";
import type { Engine } from "../engine/engine.ts";
import { bytesRead, type ResumePoint, readResumePoint, saveResumePoint, unlessOutdated } from "../engine/resume.ts";
import type { Sink } from "../engine/running-check.ts";
import { type Checkpoint, type RuleSource, SessionChecks } from "../engine/session-checks.ts";
import { isFile } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { anyChanged, type Stamps } from "../platform/stamps.ts";
import type { Rulebook } from "../rulebook/rule.ts";
import { claudeTranscript } from "../session/claude/transcript.ts";
import type { Call } from "../session/events.ts";
import { ReaderStream } from "../session/reader-stream.ts";
import { CannotResume } from "../session/seen.ts";
import type { GuardedRule } from "./modes.ts";
import { progressPath, pruneProgress } from "./progress.ts";
import type { GuardedSource } from "./rule-source.ts";

/** The guarded rules' checks, brought up to the end of the transcript. */
export interface Followed {
  engine: Engine;
  rules: GuardedRule[];
  /** Calls whose result is not on disk. */
  open: Call[];
}

interface Session {
  transcript: string;
  folder: string;
}

interface Kept {
  folder: string;
  rules: GuardedRule[];
  /** The files that the rules were made from. */
  sources: Stamps;
  checkpoint: Checkpoint;
}

type RulesFor = (cwd: string | undefined) => GuardedSource;

/** The stored rules, which do until the session loads more instructions. */
function storedSource({ rules, sources, checkpoint }: Kept): GuardedSource {
  const known = new Set<unknown>(checkpoint.loaded);
  const note: RuleSource["note"] = (loaded) => {
    if (known.has(loaded)) return false;
    throw new CannotResume();
  };
  return {
    sessionRoot: checkpoint.engine?.scene.root ?? "",
    sources,
    note,
    rulebook: (): Rulebook => ({ rules, observed: [], off: [], warnings: [] }),
  };
}

function advance({ transcript, folder }: Session, rulesFor: RulesFor, sink: Sink, from?: ResumePoint<Kept>): Followed {
  const checks = new SessionChecks(rulesFor, sink, from?.kept.checkpoint);
  const readBefore = from && bytesRead(from.bookmark);
  const stream = new ReaderStream(claudeTranscript, transcript, (event) => checks.push(event), {
    from: from?.bookmark,
  });
  const bookmark = stream.advance().bookmark();
  const { engine, rulebook, source } = checks.start();
  const rules = rulebook.rules as GuardedRule[];
  if (bytesRead(bookmark) !== readBefore) {
    const kept: Kept = { folder, rules, sources: source.sources, checkpoint: checks.checkpoint };
    saveResumePoint(progressPath(transcript), transcript, { bookmark, kept });
  }
  return { engine, rules, open: Object.values(bookmark.state.open) };
}

function storedPoint({ transcript, folder }: Session): ResumePoint<Kept> | undefined {
  const point = readResumePoint<Kept>(progressPath(transcript), transcript);
  return point?.kept.folder === folder && !anyChanged(point.kept.sources) ? point : undefined;
}

/** Reads only what was appended since the last call. Undefined where more than `maxBytes` would have to be read. */
export async function follow(session: Session, sink: Sink, maxBytes: number): Promise<Followed | undefined> {
  const compiling = async (): Promise<RulesFor> => {
    const { guardedSource } = await import("./rule-source.ts");
    return (cwd): GuardedSource => guardedSource(session.folder, cwd);
  };
  if (!isFile(session.transcript)) {
    const { engine, rulebook } = new SessionChecks(await compiling(), sink).start();
    return { engine, rules: rulebook.rules as GuardedRule[], open: [] };
  }
  const { size } = statSync(session.transcript);
  const stored = storedPoint(session);
  if (stored && size - bytesRead(stored.bookmark) <= maxBytes) {
    const quick = unlessOutdated(() => advance(session, () => storedSource(stored.kept), sink, stored));
    if (quick) return quick;
    const [rulesFor, untouched] = [await compiling(), storedPoint(session)];
    const resumed = untouched && unlessOutdated(() => advance(session, rulesFor, sink, untouched));
    if (resumed) return resumed;
  }
  pruneProgress();
  return size > maxBytes ? undefined : advance(session, await compiling(), sink);
}

/** Reads a long session once, away from the hook, so that the guard can go on from its end. */
export async function catchUp(transcript: string, folder: string): Promise<void> {
  const ignore = { sighted: (): undefined => undefined };
  await withLock(`${progressPath(transcript)}.lock`, () =>
    follow({ transcript, folder }, ignore, Number.POSITIVE_INFINITY),
  );
}
