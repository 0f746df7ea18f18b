import { errorCode, fileFault, UserError } from "../platform/errors.ts";
import { isFile } from "../platform/files.ts";
import type { JsonObject } from "../platform/json.ts";
import type { Position } from "../platform/lines.ts";
import type { Emit } from "./events.ts";
import type { Reader, ReaderState, Reading } from "./reader.ts";
import { READERS } from "./readers.ts";
import { type RecordVisitor, readRecords } from "./records.ts";
import { SeenIds, type SeenSnapshot } from "./seen.ts";

const RECORDS_TO_DETECT = 40;

/** Where reading stopped. Plain JSON: store it, and a later SessionStream reads only what was appended. */
export interface Bookmark {
  format: string;
  /** By included file; the transcript itself is "". */
  positions: Record<string, Position>;
  state: ReaderState;
  own: unknown;
  seen: SeenSnapshot;
}

export interface ReadOptions {
  /** A reader's name, in place of detection. */
  format?: string;
  /** False keeps to the one file, without its sub-agents' transcripts. */
  includeFiles?: boolean;
  from?: Bookmark;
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

function namingFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError || !errorCode(error)?.match(/^E[A-Z]+$/)) throw error;
    throw new UserError(`Cannot read ${path}: ${fileFault(error)}`, "Give the path of a transcript");
  }
}

/** A session being read. Memory stays flat: events go to `emit` and are not kept. */
export class SessionStream {
  private readonly reader: Reader;
  private readonly reading: Reading<unknown>;
  private readonly positions: Record<string, Position>;
  private readonly seen: SeenIds;

  constructor(path: string, emit: Emit, { format, includeFiles = true, from }: ReadOptions = {}) {
    this.reader = namingFile(path, () => findReader(path, from?.format ?? format));
    this.positions = from?.positions ?? {};
    this.seen = new SeenIds(from?.seen);
    this.reading = {
      path,
      emit,
      state: from?.state ?? { turn: 0, facts: {}, open: {} },
      own: from?.own ?? this.reader.start(),
      isNew: (id, time): boolean => this.seen.add(id, time),
      include: (file, visit): boolean => {
        if (!includeFiles || !isFile(file)) return false;
        this.readFile(file, visit, true);
        return true;
      },
    };
  }

  get format(): string {
    return this.reader.format;
  }

  /** Emits what is on disk and unread. After a bookmark this can throw CannotResume. */
  advance(): this {
    return this.readTranscript(true);
  }

  /** A copy, taken before `finish`. */
  bookmark(): Bookmark {
    const { state, own } = this.reading;
    return structuredClone({ format: this.format, positions: this.positions, state, own, seen: this.seen.snapshot() });
  }

  /** Reads to the very end, and emits what only the end can show, such as calls that got no result. */
  finish(): this {
    this.readTranscript(false);
    this.reader.finish?.(this.reading);
    for (const call of Object.values(this.reading.state.open)) {
      const { at, tool } = call;
      this.reading.emit({
        type: "gap",
        at,
        kind: "unfinished-call",
        detail: `the ${tool} call ${at.id} has no result`,
        call,
      });
    }
    return this;
  }

  private readTranscript(growing: boolean): this {
    this.readFile(undefined, (record, line) => this.reader.read(record, line, this.reading), growing);
    return this;
  }

  private readFile(
    file: string | undefined,
    visit: (record: JsonObject, line: number) => void,
    growing: boolean,
  ): void {
    const { state, emit } = this.reading;
    const path = file ?? this.reading.path;
    const visitor: RecordVisitor = {
      skips: this.reader.skips,
      record(record, line): boolean {
        visit(record, line);
        return true;
      },
      unreadable(kind, line): void {
        const detail = `line ${line} is ${kind === "long-line" ? "too long to read" : "not one whole JSON record"}`;
        emit({ type: "gap", at: { line, file, id: `line-${line}`, turn: state.turn }, kind, detail });
      },
    };
    this.positions[file ?? ""] = namingFile(path, () =>
      readRecords(path, visitor, this.positions[file ?? ""], growing),
    );
  }
}

/** Streams a whole session of any known format, and returns that format's name. */
export function readSession(path: string, emit: Emit, options?: ReadOptions): string {
  return new SessionStream(path, emit, options).finish().format;
}
