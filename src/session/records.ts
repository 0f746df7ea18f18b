import { isObject, type JsonObject, parseJson } from "../platform/json.ts";
import { type Position, readLines } from "../platform/lines.ts";
import { ArraySplitter, opensArray, type RecordSink } from "./json-array.ts";

export interface RecordVisitor extends RecordSink {
  skips?(bytes: Buffer, start: number, end: number): boolean;
}

/** A crash can leave the next record glued to a torn one. The whole records on such a line still count. */
function salvage(text: string): JsonObject[] {
  const starts = [...text.matchAll(/(?<!\\)\{"parentUuid":|(?<![:,[\\])\{"type":/g)]
    .slice(0, 20)
    .map((match) => match.index);
  return starts.map((start, index) => parseJson(text.slice(start, starts[index + 1]))).filter(isObject);
}

/**
 * The JSON objects of a file with one on each line, or of one JSON array. With `growing`, an incomplete last line is
 * left for the next read, since the host may be writing it now; so is a whole array, which cannot be resumed.
 */
export function readRecords(path: string, visitor: RecordVisitor, from?: Position, growing?: boolean): Position {
  let atStart = !from?.line;
  let array: ArraySplitter | undefined;
  const position = readLines(
    path,
    {
      tooLong: (line) => visitor.unreadable("long-line", line),
      line(bytes, start, end, line, closed): boolean | undefined {
        if (array) return array.feed(bytes.toString("utf8", start, end), line);
        if (closed && visitor.skips?.(bytes, start, end)) return true;
        const text = bytes.toString("utf8", start, end);
        if (atStart && opensArray(text)) {
          if (growing) return false;
          atStart = false;
          array = new ArraySplitter(visitor);
          return array.feed(text, line);
        }
        atStart &&= text.trim() === "";
        const record = parseJson(text) ?? parseJson(text.trim());
        if (isObject(record)) return visitor.record(record, line);
        if (text.trim() === "") return true;
        if (!closed && growing) return false;
        visitor.unreadable("corrupt-line", line);
        return salvage(text).every((whole) => visitor.record(whole, line) !== false);
      },
    },
    from,
  );
  array?.end();
  return atStart ? { offset: 0, line: 0 } : position;
}
