import { claudeStream } from "./claude/stream.ts";
import { claudeTranscript } from "./claude/transcript.ts";
import { codexExec } from "./codex/exec.ts";
import { codexRollout } from "./codex/rollout.ts";
import { piJson } from "./pi/json.ts";
import { piSession } from "./pi/session.ts";
import type { Reader } from "./reader.ts";

/** The first reader that detects a file reads it, so the least choosy come last. */
export const READERS: Reader[] = [claudeStream, codexExec, codexRollout, piJson, piSession, claudeTranscript];
