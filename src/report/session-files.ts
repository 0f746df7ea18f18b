// Tells, without reading them through, whether a session's files have changed, and whether they only grew.
import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { listSubagentFiles } from "../session/claude/subagent-files.ts";

const SAMPLE_BYTES = 256 * 1024;

export interface SessionFiles {
  transcript: string;
  /** Differs after any change to the transcript or to a sub-agent's file. */
  stamp: string;
  bytes: number;
  modified: number;
}

export function fileStamp(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";
}

/** None where the host has pruned it since it was listed. */
export function sessionFiles(transcript: string): SessionFiles | undefined {
  const stats = statSync(transcript, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const stamp = [transcript, ...listSubagentFiles(transcript).map(({ path }) => path)].map(fileStamp).join(" ");
  return { transcript, stamp, bytes: stats.size, modified: stats.mtimeMs };
}

/** The file's identity, and a hash of the start and the end of its first `length` bytes. */
export function prefixMark(path: string, length: number): string {
  const hash = createHash("sha1").update(String(statSync(path).ino));
  const sample = Buffer.allocUnsafe(Math.min(length, SAMPLE_BYTES));
  const file = openSync(path, "r");
  try {
    for (const at of new Set([0, length - sample.length])) {
      hash.update(sample.subarray(0, readSync(file, sample, 0, sample.length, at)));
    }
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}
