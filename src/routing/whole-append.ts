// Appends to a user's file wholly or not at all, in place: replacing the file would break its links and its owner.
import { appendFileSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import * as z from "zod/mini";
import { isFile } from "../platform/files.ts";
import { readStored, writeStored } from "../platform/store.ts";

const UNDER_WAY = {
  holds: "an append under way",
  cache: true,
  /** `size` is missing where there was no file. */
  parser: z.object({ size: z.optional(z.number()), base64: z.string() }),
};

/** Takes back the part that a full disk or a crash left, unless something has been written after it. */
export function undoTornAppend(path: string, notePath: string): void {
  const note = readStored(notePath, UNDER_WAY);
  if (note && isFile(path)) {
    const [file, bytes] = [readFileSync(path), Buffer.from(note.base64, "base64")];
    const tail = file.subarray(note.size);
    const isTorn =
      file.length >= (note.size ?? 0) && tail.length < bytes.length && tail.equals(bytes.subarray(0, tail.length));
    if (isTorn && note.size === undefined) rmSync(path);
    else if (isTorn) truncateSync(path, note.size);
  }
  rmSync(notePath, { force: true });
}

/** The caller holds a lock on the file. `notePath` keeps what is being written, for `undoTornAppend`. */
export function appendWhole(path: string, bytes: Buffer, notePath: string): void {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  writeStored(notePath, UNDER_WAY, { size, base64: bytes.toString("base64") });
  try {
    appendFileSync(path, bytes);
  } finally {
    undoTornAppend(path, notePath);
  }
}
