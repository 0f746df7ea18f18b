import { join } from "node:path";
import { errorCode, fileFault, UserError } from "../platform/errors.ts";
import { isObject, parseJson } from "../platform/json.ts";
import { type LineVisitor, readLines } from "../platform/lines.ts";
import { findProject } from "../platform/project.ts";
import { DAY_MS, timeOf } from "../platform/time.ts";
import { EVENT_TYPES, ITEM_TYPES, LEDGER_FILE, type LedgerEvent, SOURCES, type TimeWindow } from "./event.ts";

export const UTC_TIME = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z`;
const IS_UTC_TIME = new RegExp(`^${UTC_TIME}$`);

export function ledgerPath(root: string): string {
  return join(findProject(root).root, LEDGER_FILE);
}

const isOneOf = (values: readonly unknown[], value: unknown): boolean => values.includes(value);

/** Checks only what readers rely on. `ledger validate` applies the whole schema. */
function isEvent(value: unknown): value is LedgerEvent {
  return (
    isObject(value) &&
    value.v === 1 &&
    typeof value.ts === "string" &&
    typeof value.item_name === "string" &&
    value.item_name !== "" &&
    typeof value.session_id === "string" &&
    isOneOf(EVENT_TYPES, value.event_type) &&
    isOneOf(ITEM_TYPES, value.item_type) &&
    isOneOf(SOURCES, value.source)
  );
}

/** A time in the one spelling that sorts as text. */
export function utcTime(time: string): string | undefined {
  if (IS_UTC_TIME.test(time)) return time;
  return /^\d{4}-\d\d-\d\dT/.test(time) ? (new Date(timeOf(time)).toJSON() ?? undefined) : undefined;
}

export function parseEvent(line: string): LedgerEvent | undefined {
  const value = parseJson(line);
  if (!isEvent(value)) return undefined;
  value.ts = utcTime(value.ts) ?? "";
  return value.ts ? value : undefined;
}

/** Visits the lines of a ledger from a byte offset. False where there is no ledger. */
export function visitLines(path: string, visitor: LineVisitor, offset: number = 0): boolean {
  try {
    readLines(path, visitor, { offset, line: 0 });
    return true;
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return false;
    throw new UserError(`Cannot read ${path}: ${fileFault(error)}`);
  }
}

export interface Scan {
  exists: boolean;
  /** Lines that hold no event. */
  unreadable: number;
}

interface ScanOptions extends TimeWindow {
  /** The byte to start at. */
  offset?: number;
}

export function scanLines<Event extends { ts: string }>(
  root: string,
  options: ScanOptions,
  parse: (line: string) => Event | undefined,
  visit: (event: Event) => void,
): Scan {
  const { days, now = Date.now(), offset } = options;
  const since = days === undefined ? "" : new Date(Math.max(now - days * DAY_MS, 0)).toISOString();
  let unreadable = 0;
  const visitor: LineVisitor = {
    line(bytes, start, end): undefined {
      const text = bytes.toString("utf8", start, end);
      const event = parse(text);
      if (!event) unreadable += text.trim() ? 1 : 0;
      else if (event.ts >= since) visit(event);
    },
    tooLong(): void {
      unreadable += 1;
    },
  };
  return { exists: visitLines(ledgerPath(root), visitor, offset), unreadable };
}

/** Streams the events of a window, in file order, with their times in UTC. */
export function scanLedger(root: string, options: ScanOptions, visit: (event: LedgerEvent) => void): Scan {
  return scanLines(root, options, parseEvent, visit);
}

/** The events of the project that holds `root`. Corrupt lines are skipped. */
export function readEvents(root: string, window: TimeWindow = {}): LedgerEvent[] {
  const events: LedgerEvent[] = [];
  scanLedger(root, window, (event) => events.push(event));
  return events;
}
