import { closeSync, constants, fstatSync, futimesSync, openSync, readSync, writeSync } from "node:fs";
import { encode } from "../platform/encoding.ts";
import { framingOf } from "../platform/lines.ts";

// A cloned repository could point a link at any file of the user's.
const FLAGS = constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW;

function bytesAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, Math.max(position, 0)));
}

function endsInTornLine(file: number, lineFeed: Buffer, markLength: number): boolean {
  for (let { size } = fstatSync(file), before = -1; size !== before; [before, size] = [size, fstatSync(file).size]) {
    if (size <= markLength || bytesAt(file, size - lineFeed.length, lineFeed.length).equals(lineFeed)) return false;
    try {
      // Another process's line looks torn while it is being written. Touching the file waits for that write.
      futimesSync(file, new Date(), new Date());
    } catch {
      // Only its owner may touch a file. At worst a blank line results.
    }
  }
  return true;
}

/** Adds a line in one write, so that lines of concurrent processes never interleave, and after any torn line. */
export function appendLine(path: string, line: string): void {
  const file = openSync(path, FLAGS, 0o666);
  try {
    const { encoding, markLength } = framingOf(bytesAt(file, 0, 4));
    const torn = endsInTornLine(file, encode("\n", encoding), markLength);
    const bytes = encode(`${torn ? "\n" : ""}${line}\n`, encoding);
    if (writeSync(file, bytes) < bytes.length) throw new Error("the disk is full");
  } finally {
    closeSync(file);
  }
}
