import { statSync } from "node:fs";
import type { Engine } from "../engine/engine.ts";
import type { Sink } from "../engine/running-check.ts";
import { type Checkpoint, type RuleSource, SessionChecks } from "../engine/session-checks.ts";
import { isFile } from "../platform/files.ts";
import type { Rulebook } from "../rulebook/rule.ts";
import type { Call } from "../session/events.ts";
import { SessionStream } from "../session/read.ts";
import { CannotResume } from "../session/seen.ts";
import type { GuardedRule } from "./modes.ts";
import { type GuardProgress, readProgress, saveProgress, stampOf } from "./progress.ts";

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

type RulesFor = (cwd: string | undefined) => RuleSource;

/** The session has loaded more instructions, so the stored rules no longer do. */
class RulesChanged extends Error {}

function storedSource({ rules, checkpoint }: GuardProgress): RuleSource {
  return {
    sessionRoot: checkpoint.engine?.scene.root ?? "",
    note(): boolean {
      throw new RulesChanged();
    },
    rulebook: (): Rulebook => ({ rules, observed: [], off: [], warnings: [] }),
  };
}

function advance(
  transcript: string,
  stamp: string,
  rulesFor: RulesFor,
  sink: Sink,
  from?: GuardProgress,
  kept?: Checkpoint["loaded"],
): Followed {
  const checks = new SessionChecks(rulesFor, sink, from?.checkpoint);
  const readBefore = from?.bookmark.positions[""]?.offset;
  const stream = new SessionStream(transcript, (event) => checks.push(event), {
    format: "claude-transcript",
    from: from?.bookmark,
  });
  const bookmark = stream.advance().bookmark();
  const { engine, rulebook } = checks.start();
  const rules = rulebook.rules as GuardedRule[];
  if (bookmark.positions[""]?.offset !== readBefore) {
    saveProgress(transcript, {
      stamp,
      rules,
      bookmark,
      checkpoint: { ...checks.checkpoint, loaded: kept ?? checks.checkpoint.loaded },
    });
  }
  return { engine, rules, open: Object.values(bookmark.state.open) };
}

function unlessOutdated(work: () => Followed): Followed | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof RulesChanged || error instanceof CannotResume) return undefined;
    throw error;
  }
}

/** Reads only what was appended since the last call. Undefined where more than `maxBytes` would have to be read. */
export async function follow(
  { transcript, folder }: Session,
  sink: Sink,
  maxBytes: number,
): Promise<Followed | undefined> {
  const compiling = async (): Promise<RulesFor> => {
    const { guardedSource } = await import("./rule-source.ts");
    return (cwd): RuleSource => guardedSource(folder, cwd);
  };
  if (!isFile(transcript)) {
    const { engine, rulebook } = new SessionChecks(await compiling(), sink).start();
    return { engine, rules: rulebook.rules as GuardedRule[], open: [] };
  }
  const stamp = stampOf(transcript, folder);
  const { size } = statSync(transcript);
  const stored = readProgress(transcript, stamp);
  if (stored && size - (stored.bookmark.positions[""]?.offset ?? 0) <= maxBytes) {
    const kept = stored.checkpoint.loaded.splice(0);
    const quick = unlessOutdated(() => advance(transcript, stamp, () => storedSource(stored), sink, stored, kept));
    if (quick) return quick;
    const rulesFor = await compiling();
    const resumed = unlessOutdated(() => advance(transcript, stamp, rulesFor, sink, readProgress(transcript, stamp)));
    if (resumed) return resumed;
  }
  return size > maxBytes ? undefined : advance(transcript, stamp, await compiling(), sink);
}
