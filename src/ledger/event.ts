// One line of the ledger. The library publishes these types, so they are plain; event-schema.ts is held to them.

export const EVENT_TYPES = ["invocation", "improvised", "no-trigger"] as const;
export const ITEM_TYPES = ["skill", "agent", "command", "task"] as const;
export const SOURCES = ["hook", "backfill", "observation"] as const;

export type EventType = (typeof EVENT_TYPES)[number];
export type ItemType = (typeof ITEM_TYPES)[number];
export type LedgerSource = (typeof SOURCES)[number];

export interface LedgerEvent {
  v: 1;
  /** ISO 8601. */
  ts: string;
  /** The name of the project's root folder. */
  project: string;
  machine: string;
  harness: string;
  event_type: EventType;
  item_type: ItemType;
  item_name: string;
  /** Empty where it is not known. */
  session_id: string;
  source: LedgerSource;
  detail?: Record<string, unknown>;
}

/** What a caller gives `append`, which fills in the rest. */
export interface EventFields extends Partial<Omit<LedgerEvent, "v">> {
  item_type: ItemType;
  item_name: string;
}

export interface TimeWindow {
  /** Only the last so many days. Default: all of them. */
  days?: number;
  /** The time that `days` counts back from, in milliseconds since 1970. Default: now. */
  now?: number;
}

export const LEDGER_FILE = ".claude/session-ledger.jsonl";
