import { UserError } from "../platform/errors.ts";
import type { JsonObject } from "../platform/json.ts";
import type { Emit } from "./events.ts";
import type { Reader } from "./reader.ts";
import { namingFile, ReaderStream, type StreamOptions } from "./reader-stream.ts";
import { READERS } from "./readers.ts";
import { readRecords } from "./records.ts";

const RECORDS_TO_DETECT = 40;

export interface ReadOptions extends StreamOptions {
  /** A reader's name, in place of detection. */
  format?: string;
}

function findReader(path: string, format: string | undefined): Reader {
  const records: JsonObject[] = [];
  if (!format) {
    const goesOn = (record: JsonObject): boolean =>
      records.push(record) < RECORDS_TO_DETECT && !READERS.some(({ owns }) => owns?.(record));
    readRecords(path, { record: goesOn, unreadable: () => undefined });
  }
  const reader = READERS.find((candidate) => (format ? candidate.format === format : candidate.detects(records)));
  if (reader) return reader;
  const cause = records.length > 0 ? "its records are in no known format" : "it holds no JSON records";
  const formats = READERS.map((known) => known.format).join(", ");
  throw new UserError(
    `${path} is not a session: ${format ? `${format} is no known format` : cause}`,
    `Known: ${formats}`,
  );
}

/** A session being read in whichever format it has. It loads every reader. */
export class SessionStream extends ReaderStream {
  constructor(path: string, emit: Emit, options: ReadOptions = {}) {
    const reader = namingFile(path, () => findReader(path, options.from?.format ?? options.format));
    super(reader, path, emit, options);
  }
}

/** Streams a whole session of any known format, and returns that format's name. */
export function readSession(path: string, emit: Emit, options?: ReadOptions): string {
  return new SessionStream(path, emit, options).finish().format;
}
