// A file that is one JSON array of records, on one line or pretty-printed.
import { isObject, type JsonObject, parseJson } from "../platform/json.ts";
import { MAX_LINE_BYTES } from "../platform/limits.ts";

const [QUOTE, BACKSLASH, OPEN, CLOSE] = [0x22, 0x5c, 0x7b, 0x7d];
const NEEDLE_CHARS = 200;

const spreadRecords = new WeakMap<JsonObject, string[]>();

export function opensArray(firstLine: string): boolean {
  return /^\s*\[\s*(?:\{|$)/.test(firstLine);
}

/** How many lines below a record's first line the string `value` stands, looking from the string `after` on. */
export function linesDownTo(record: JsonObject, value: string, after?: string): number {
  const lines = spreadRecords.get(record) ?? [];
  const find = (text: string, from: number): number => {
    const needle = JSON.stringify(text).slice(0, NEEDLE_CHARS);
    return lines.findIndex((line, index) => index >= from && line.includes(needle));
  };
  const start = after === undefined ? 0 : Math.max(find(after, 0), 0);
  return [find(value, start), find(value, 0)].find((index) => index !== -1) ?? start;
}

export interface RecordSink {
  /** Returning false stops the reading. */
  record(record: JsonObject, line: number): boolean | undefined;
  unreadable(kind: "corrupt-line" | "long-line", line: number): void;
}

/** Cuts the array into its objects by their braces, so that memory stays flat and a cut file loses only its end. */
export class ArraySplitter {
  private depth = 0;
  private lines: string[] = [];
  private size = 0;
  private firstLine = 0;

  constructor(private readonly sink: RecordSink) {}

  /** False where the sink asked to stop. */
  feed(text: string, line: number): boolean {
    let start = 0;
    let inString = false;
    for (let at = 0; at < text.length; at += 1) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) inString = !inString;
      else if (inString) at += code === BACKSLASH ? 1 : 0;
      else if (code === OPEN && this.depth++ === 0) [start, this.firstLine] = [at, line];
      else if (code === CLOSE && this.depth > 0 && --this.depth === 0) {
        this.hold(text.slice(start, at + 1));
        if (!this.deliver()) return false;
      }
    }
    if (this.depth > 0) this.hold(text.slice(start));
    return true;
  }

  end(): void {
    if (this.depth > 0) this.sink.unreadable("corrupt-line", this.firstLine);
  }

  private hold(part: string): void {
    this.size += part.length + 1;
    if (this.size <= MAX_LINE_BYTES) this.lines.push(part);
  }

  private deliver(): boolean {
    const { lines, size } = this;
    [this.lines, this.size] = [[], 0];
    const record = parseJson(lines.join("\n"));
    if (!isObject(record)) {
      this.sink.unreadable(size > MAX_LINE_BYTES ? "long-line" : "corrupt-line", this.firstLine);
      return true;
    }
    if (lines.length > 1) spreadRecords.set(record, lines);
    return this.sink.record(record, this.firstLine) !== false;
  }
}
