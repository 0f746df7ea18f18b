import { claudeTranscript } from "./claude/transcript.ts";
import type { Reader } from "./reader.ts";

/** The first reader that detects a file reads it. */
export const READERS: Reader[] = [claudeTranscript];
