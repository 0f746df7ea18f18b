import type { JsonObject } from "../platform/json.ts";
import { MAX_COMMAND_CHARS } from "../platform/limits.ts";
import type { Call, Emit, Place, ResultEvent, SessionFacts } from "./events.ts";

/** What every format must remember. Plain JSON, so that reading can resume at a byte offset. */
export interface ReaderState {
  turn: number;
  facts: SessionFacts;
  /** Calls that wait for their result, by id. */
  open: Record<string, Call>;
}

/** What a reader is given while it reads one file. */
export interface Reading<Own> {
  state: ReaderState;
  /** The reader's own memory. Plain JSON too. */
  own: Own;
  emit: Emit;
  /** The transcript's path. */
  path: string;
  /** False for an id that came before, as it does in a resumed session. */
  isNew(id: string, time?: string): boolean;
  /** Gives the unread records of a file that belongs to this session. False where there is no such file. */
  include(file: string, visit: (record: JsonObject, line: number) => void): boolean;
}

/** Turns one format's records into events. Add a reader to the list in readers.ts. */
export interface Reader<Own = unknown> {
  format: string;
  /** Whether a file with these first records is in this format. */
  detects(records: JsonObject[]): boolean;
  /** Whether no other format has such a record, so that detection need look no further. */
  owns?(record: JsonObject): boolean;
  /** Whether the line in `bytes[start, end)` surely gives no event, so that it need not be parsed. */
  skips?(bytes: Buffer, start: number, end: number): boolean;
  start(): Own;
  read(record: JsonObject, line: number, reading: Reading<Own>): void;
  finish?(reading: Reading<Own>): void;
}

/** Emits the facts that differ from what is known. */
export function noteFacts(reading: Reading<unknown>, at: Place, facts: SessionFacts): void {
  let changed: SessionFacts | undefined;
  for (const name in facts) {
    const key = name as keyof SessionFacts;
    const value = facts[key];
    if (!value || value === reading.state.facts[key]) continue;
    reading.state.facts[key] = value;
    changed = { ...changed, [key]: value };
  }
  if (changed) reading.emit({ type: "facts", at, facts: changed });
}

const openKey = (id: string): string => `#${id}`;

export function openCall(reading: Reading<unknown>, call: Call): void {
  reading.state.open[openKey(call.at.id)] = call;
  reading.emit({ type: "call", at: call.at, call });
  if (call.action.type === "shell" && call.action.command.length > MAX_COMMAND_CHARS) {
    reading.emit({ type: "gap", at: call.at, kind: "past-limit", detail: "the command is too long to parse" });
  }
}

export function findOpenCall(reading: Reading<unknown>, id: string): Call | undefined {
  return reading.state.open[openKey(id)];
}

/** Joins a result to the call whose id is `at.id`. A result with no call is named as a gap. */
export function closeCall(
  reading: Reading<unknown>,
  at: Place,
  result: Omit<ResultEvent, "type" | "at" | "call">,
): void {
  const call = findOpenCall(reading, at.id);
  if (!call) {
    reading.emit({ type: "gap", at, kind: "orphan-result", detail: `the result of ${at.id} has no call` });
    return;
  }
  delete reading.state.open[openKey(at.id)];
  reading.emit({ type: "result", at, call, ...result });
}
