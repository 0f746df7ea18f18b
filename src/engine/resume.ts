// The one way to go on reading a transcript that grew.
//
// What readers and checks remember holds the session's own words, secrets too, and redacting them would change what
// the checks go on to find. So a resume point is encrypted, with a key made from the part of the transcript that was
// read. It cannot be opened once the transcript is gone, and one that does not open is known to be outdated.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { type Format, readStored, writeStored } from "../platform/store.ts";
import { BUILD_ID } from "../platform/version.ts";
import type { Bookmark } from "../session/read.ts";
import { CannotResume } from "../session/seen.ts";

export interface ResumePoint<Kept> {
  bookmark: Bookmark;
  /** What the caller has gathered up to there. Plain JSON. */
  kept: Kept;
}

interface Sealed {
  offset: number;
  iv: string;
  tag: string;
  data: string;
}

const CIPHER = "aes-256-gcm";
const SAMPLE_BYTES = 256 * 1024;

const SEALED: Format<Sealed> = {
  holds: "the place where reading stopped",
  cache: true,
  parser: ({ offset, iv, tag, data }) =>
    typeof offset === "number" && typeof iv === "string" && typeof tag === "string" && typeof data === "string"
      ? { offset, iv, tag, data }
      : undefined,
};

/** How many bytes of the transcript itself lie behind a bookmark. */
export function bytesRead(bookmark: Bookmark): number {
  return bookmark.positions[""]?.offset ?? 0;
}

/** From this build, the file's identity, and the start and the end of its first `length` bytes. */
function keyFrom(transcript: string, length: number): Buffer {
  const file = openSync(transcript, "r");
  try {
    const hash = createHash("sha256").update(`${BUILD_ID} ${fstatSync(file).ino}`);
    const sample = Buffer.allocUnsafe(Math.min(length, SAMPLE_BYTES));
    for (const at of new Set([0, length - sample.length])) {
      hash.update(sample.subarray(0, readSync(file, sample, 0, sample.length, at)));
    }
    return hash.digest();
  } finally {
    closeSync(file);
  }
}

export function saveResumePoint<Kept>(path: string, transcript: string, point: ResumePoint<Kept>): void {
  const [offset, iv] = [bytesRead(point.bookmark), randomBytes(12)];
  const cipher = createCipheriv(CIPHER, keyFrom(transcript, offset), iv);
  const data = Buffer.concat([cipher.update(JSON.stringify(point)), cipher.final()]).toString("base64");
  writeStored(path, SEALED, { offset, iv: iv.toString("base64"), tag: cipher.getAuthTag().toString("base64"), data });
}

/** None where the transcript did more than grow, or another build stored it. */
export function readResumePoint<Kept>(path: string, transcript: string): ResumePoint<Kept> | undefined {
  try {
    const sealed = readStored(path, SEALED);
    if (!sealed) return undefined;
    const decipher = createDecipheriv(CIPHER, keyFrom(transcript, sealed.offset), Buffer.from(sealed.iv, "base64"));
    decipher.setAuthTag(Buffer.from(sealed.tag, "base64"));
    // It opens only for the build that wrote it, so its shape needs no check.
    return JSON.parse(Buffer.concat([decipher.update(sealed.data, "base64"), decipher.final()]).toString());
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
