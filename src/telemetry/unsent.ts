// There is no queue: what waits is whatever the run records and the ledgers hold past the marks.
import * as z from "zod/mini";
import { readAllRunRecords } from "../close/run-record.ts";
import { ledgerPath, parseEvent, visitLines } from "../ledger/read.ts";
import { isFile } from "../platform/files.ts";
import { statePath } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { knownProjects } from "../platform/known-projects.ts";
import { logFault } from "../platform/log.ts";
import { type Format, readStored, writeStored } from "../platform/store.ts";
import { auditEvents, ledgerEvent, type TelemetryEvent } from "./events.ts";

const BATCH_EVENTS = 500;

const marksSchema = z.object({
  /** By session, the id of its last record that was sent. Ids sort by time. */
  runs: z.record(z.string(), z.string()),
  /** By ledger, its last line that was sent. The hash shows whether the file has been rewritten since. */
  ledgers: z.record(z.string(), z.object({ offset: z.number(), hash: z.string() })),
});

type Marks = z.output<typeof marksSchema>;
type LedgerMark = Marks["ledgers"][string];

export interface Batch {
  events: TelemetryEvent[];
  markSent(): void;
}

const MARKS: Format<Marks> = { holds: "telemetry marks", parser: marksSchema };

export const marksPath = (): string => statePath("telemetry.json");

/** Each of these two moves `marks` past the events that it yields. */
function* unsentAudits({ runs }: Marks): Generator<TelemetryEvent[]> {
  const events: TelemetryEvent[] = [];
  for (const record of readAllRunRecords()) {
    if (record.id <= (runs[record.session_id] ?? "")) continue;
    runs[record.session_id] = record.id;
    events.push(...auditEvents(record));
    if (events.length >= BATCH_EVENTS) yield events.splice(0);
  }
  if (events.length > 0) yield events;
}

function* unsentLedger({ ledgers }: Marks, path: string): Generator<TelemetryEvent[]> {
  for (;;) {
    const { events, mark } = readAfter(path, ledgers[path]);
    if (!mark) return;
    ledgers[path] = mark;
    yield events;
  }
}

/** One batch. A ledger that no longer has the marked line is read from its start. */
function readAfter(path: string, from?: LedgerMark): { events: TelemetryEvent[]; mark?: LedgerMark } {
  const events: TelemetryEvent[] = [];
  let isInPlace = !from;
  let mark: LedgerMark | undefined;
  const line = (
    bytes: Buffer,
    start: number,
    end: number,
    _number: number,
    _closed: boolean,
    offset: number,
  ): boolean => {
    const text = bytes.toString("utf8", start, end);
    if (!isInPlace) {
      isInPlace = shortHash(text) === from?.hash;
      return isInPlace;
    }
    const event = parseEvent(text);
    if (event) {
      events.push(ledgerEvent(event));
      mark = { offset, hash: shortHash(text) };
    }
    return events.length < BATCH_EVENTS;
  };
  visitLines(path, { line }, from?.offset);
  return isInPlace ? { events, mark } : readAfter(path);
}

/** Audits first. Mark each batch before asking for the next. */
export function* unsentBatches(): Generator<Batch> {
  const marks = readStored(marksPath(), MARKS) ?? { runs: {}, ledgers: {} };
  const markSent = (): void => writeStored(marksPath(), MARKS, marks);
  for (const events of unsentAudits(marks)) yield { events, markSent };
  for (const path of new Set(knownProjects().map(ledgerPath).filter(isFile))) {
    try {
      for (const events of unsentLedger(marks, path)) yield { events, markSent };
    } catch (error) {
      logFault("telemetry", error);
    }
  }
}
