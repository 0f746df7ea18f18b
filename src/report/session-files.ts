// Tells, without reading them, whether a session's files have changed.
import { statSync } from "node:fs";
import { fileStamp } from "../platform/stamps.ts";
import { listSubagentFiles } from "../session/claude/subagent-files.ts";

export interface SessionFiles {
  transcript: string;
  /** Differs after any change to the transcript or to a sub-agent's file. */
  stamp: string;
  bytes: number;
  modified: number;
}

/** None where the host has pruned it since it was listed. */
export function sessionFiles(transcript: string): SessionFiles | undefined {
  const stats = statSync(transcript, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const stamp = [transcript, ...listSubagentFiles(transcript).map(({ path }) => path)].map(fileStamp).join(" ");
  return { transcript, stamp, bytes: stats.size, modified: stats.mtimeMs };
}

/** How long the transcript was when the stamp was taken. */
export function bytesIn(stamp: string): number {
  return Number(stamp.split(":")[1]);
}
