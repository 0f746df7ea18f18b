import { errorCode, fileFault, UserError } from "../platform/errors.ts";
import { isFile } from "../platform/files.ts";
import type { JsonObject } from "../platform/json.ts";
import type { Position } from "../platform/lines.ts";
import type { Emit } from "./events.ts";
import type { Reader, ReaderState, Reading } from "./reader.ts";
import { type RecordVisitor, readRecords } from "./records.ts";
import { SeenIds, type SeenSnapshot } from "./seen.ts";

/** Where reading stopped. Plain JSON: store it, and a later stream reads only what was appended. */
export interface Bookmark {
  format: string;
  /** By included file; the transcript itself is "". */
  positions: Record<string, Position>;
  state: ReaderState;
  own: unknown;
  seen: SeenSnapshot;
}

export interface StreamOptions {
  /** False keeps to the one file, without its sub-agents' transcripts. */
  includeFiles?: boolean;
  from?: Bookmark;
}

export function namingFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError || !errorCode(error)?.match(/^E[A-Z]+$/)) throw error;
    throw new UserError(`Cannot read ${path}: ${fileFault(error)}`, "Give the path of a transcript");
  }
}

/** A session being read in a known format. Memory stays flat: events go to `emit` and are not kept. */
export class ReaderStream {
  private readonly reading: Reading<unknown>;
  private readonly positions: Record<string, Position>;
  private readonly seen: SeenIds;

  constructor(
    private readonly reader: Reader,
    path: string,
    emit: Emit,
    { includeFiles = true, from }: StreamOptions = {},
  ) {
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
