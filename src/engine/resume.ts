// The one way to go on reading a transcript that grew.
//
// What readers and checks remember holds the session's own words, secrets too, and redacting them would change what
// the checks go on to find. So a resume point is sealed, with a key made from the part of the transcript that was read.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { parseSealed, type Sealed, seal, sealingKey, unseal } from "../platform/sealed.ts";
import { type Format, readStored, writeStored } from "../platform/store.ts";
import type { Bookmark } from "../session/reader-stream.ts";
import { CannotResume } from "../session/seen.ts";

export interface ResumePoint<Kept> {
  bookmark: Bookmark;
  /** What the caller has gathered up to there. Plain JSON. */
  kept: Kept;
}

const SAMPLE_BYTES = 256 * 1024;

const SEALED: Format<Sealed & { offset: number }> = {
  holds: "the place where reading stopped",
  cache: true,
  parser(fields): (Sealed & { offset: number }) | undefined {
    const sealed = parseSealed(fields);
    return sealed && typeof fields.offset === "number" ? { offset: fields.offset, ...sealed } : undefined;
  },
};

/** How many bytes of the transcript itself lie behind a bookmark. */
export function bytesRead(bookmark: Bookmark): number {
  return bookmark.positions[""]?.offset ?? 0;
}

/** From the file's identity, and the start and the end of its first `length` bytes. */
function keyFrom(transcript: string, length: number): Buffer {
  const file = openSync(transcript, "r");
  try {
    const size = Math.min(length, SAMPLE_BYTES);
    const samples = [...new Set([0, length - size])].map((at) => {
      const sample = Buffer.allocUnsafe(size);
      return sample.subarray(0, readSync(file, sample, 0, size, at));
    });
    return sealingKey(`${fstatSync(file).ino}`, ...samples);
  } finally {
    closeSync(file);
  }
}

export function saveResumePoint<Kept>(path: string, transcript: string, point: ResumePoint<Kept>): void {
  const offset = bytesRead(point.bookmark);
  writeStored(path, SEALED, { offset, ...seal(keyFrom(transcript, offset), point) });
}

/** None where the transcript did more than grow, or another build stored it. */
export function readResumePoint<Kept>(path: string, transcript: string): ResumePoint<Kept> | undefined {
  try {
    const sealed = readStored(path, SEALED);
    return sealed && unseal(keyFrom(transcript, sealed.offset), sealed);
  } catch {
    return undefined;
  }
}

/** What reading on from a resume point gives; undefined where it turns out that it must begin again. */
export function unlessOutdated<T>(readOn: () => T): T | undefined {
  try {
    return readOn();
  } catch (error) {
    if (error instanceof CannotResume) return undefined;
    throw error;
  }
}
