import { closeSync, openSync, readSync } from "node:fs";
import { MAX_LINE_BYTES } from "./limits.ts";

const CHUNK_BYTES = 256 * 1024;
const LF = 0x0a;

/** How far a file has been read: bytes and lines consumed. */
export interface Position {
  offset: number;
  line: number;
}

export interface LineVisitor {
  /**
   * One line as UTF-8 in `bytes[start, end)`, valid only during the call; `number` counts from 1.
   * `closed` is false for a last line with no line feed. `offset` is where it begins in the file.
   * Returning false stops before this line.
   */
  line(bytes: Buffer, start: number, end: number, number: number, closed: boolean, offset: number): boolean | undefined;
  /** A line past MAX_LINE_BYTES, which is skipped unread. */
  tooLong?(number: number): void;
}

export type LineEncoding = "utf-8" | "utf-16le" | "utf-16be";

/**
 * How a file of JSON lines is framed. It is read in parts and appended to, so only its first four bytes can tell:
 * they are a byte order mark or ASCII.
 */
export function framingOf(head: Buffer): { encoding: LineEncoding; markLength: number } {
  if (head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf) return { encoding: "utf-8", markLength: 3 };
  if (head[0] === 0xff && head[1] === 0xfe) return { encoding: "utf-16le", markLength: 2 };
  if (head[0] === 0xfe && head[1] === 0xff) return { encoding: "utf-16be", markLength: 2 };
  if (head[0] && head[1] === 0 && head[3] === 0) return { encoding: "utf-16le", markLength: 0 };
  if (head[0] === 0 && head[1] && head[2] === 0) return { encoding: "utf-16be", markLength: 0 };
  return { encoding: "utf-8", markLength: 0 };
}

function findLineFeed(bytes: Buffer, from: number, encoding: LineEncoding): number {
  if (encoding === "utf-8") return bytes.indexOf(LF, from);
  const lowByte = encoding === "utf-16le" ? 0 : 1;
  for (let at = from; at + 1 < bytes.length; at += 2) {
    if (bytes[at + lowByte] === LF && bytes[at + 1 - lowByte] === 0) return at;
  }
  return -1;
}

/**
 * The project's one line reader. It splits on LF alone, since JSON strings may hold U+2028 and other
 * characters that `readline` splits on. It holds one chunk or one line, whichever is larger.
 */
export function readLines(path: string, visitor: LineVisitor, from: Position = { offset: 0, line: 0 }): Position {
  const file = openSync(path, "r");
  try {
    let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    const { encoding, markLength } = framingOf(buffer.subarray(0, readSync(file, buffer, 0, 4, 0)));
    const feedLength = encoding === "utf-8" ? 1 : 2;
    let offset = Math.max(from.offset, markLength);
    let line = from.line;
    let held = 0;
    let skipping = false;

    const visit = (start: number, end: number, closed: boolean): boolean => {
      if (skipping) visitor.tooLong?.(line + 1);
      else if (encoding === "utf-8")
        return visitor.line(buffer, start, end, line + 1, closed, offset + start) !== false;
      else {
        const utf8 = Buffer.from(new TextDecoder(encoding).decode(buffer.subarray(start, end)));
        return visitor.line(utf8, 0, utf8.length, line + 1, closed, offset + start) !== false;
      }
      skipping = false;
      return true;
    };

    for (;;) {
      const count = readSync(file, buffer, held, buffer.length - held, offset + held);
      if (count === 0) {
        // The line count stays, so that a later read numbers the rest of an open line as the same line.
        const taken = (held > 0 || skipping) && visit(0, held, false);
        return { offset: taken ? offset + held : offset, line };
      }
      const filled = buffer.subarray(0, held + count);
      let start = 0;
      let end = findLineFeed(filled, held - (held % feedLength), encoding);
      for (; end !== -1; end = findLineFeed(filled, start, encoding)) {
        if (!visit(start, end, true)) return { offset: offset + start, line };
        line += 1;
        start = end + feedLength;
      }
      held = filled.length - start;
      offset += start;
      if (held < buffer.length) buffer.copyWithin(0, start, filled.length);
      else if (held < MAX_LINE_BYTES) buffer = Buffer.concat([buffer], buffer.length * 2);
      else {
        skipping = true;
        offset += held;
        held = 0;
      }
    }
  } finally {
    closeSync(file);
  }
}
