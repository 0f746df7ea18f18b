import { shortHash } from "../../platform/hash.ts";
import { redact } from "../../platform/redact.ts";
import { clip, squeeze } from "../../platform/text.ts";

// A record keeps no code. It keeps a short hash of each line written, which finds the change behind a line
// whoever committed it, and after a rebase or a squash.

const MAX_MARKS = 2000;
const MIN_LETTERS = 4;

/** Undefined for a line such as `});`, which anyone could have written. A formatter's usual changes keep the mark. */
function markOf(line: string): string | undefined {
  const letters = line.replace(/[\s"'`;,]/g, "");
  return letters.replace(/[^\p{L}\p{N}]/gu, "").length < MIN_LETTERS ? undefined : shortHash(letters).slice(-7);
}

/** The marks that a record may hold for a line. What is redacted today may not have been when the record was made. */
export function marksOfLine(line: string): string[] {
  return [redact(line), line].flatMap((form) => markOf(form) ?? []);
}

/** The marks of the lines that `added` has and `removed` had not. */
export function marksOfNewLines(added: string, removed: string): string[] {
  const before = new Set(removed.split("\n").map((line) => line.trim()));
  const fresh = added.split("\n").filter((line) => !before.has(line.trim()));
  return [...new Set(fresh.slice(0, MAX_MARKS).flatMap((line) => markOf(redact(line)) ?? []))];
}

/** Text as a record keeps it: without secrets, on one line and of bounded length. */
export function quote(text: string, length: number): string {
  return clip(squeeze(redact(text)), length);
}
