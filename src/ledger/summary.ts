import type { TimeWindow } from "./event.ts";
import { usageOf } from "./query.ts";

export const SUMMARY_DAYS = 30;
export const TOP_ITEMS = 5;

export interface LedgerSummary {
  days: number;
  events: number;
  items: number;
  last_ts: string | null;
  top: { name: string; count: number }[];
}

/** The last 30 days, or `days`, in a few figures. Null means no ledger at all, which is not an empty window. */
export function summary(root: string, window: TimeWindow = {}): LedgerSummary | null {
  const { days = SUMMARY_DAYS, now } = window;
  const { exists, events, items, last_ts } = usageOf(root, { days, now });
  if (!exists) return null;
  const top = items.slice(0, TOP_ITEMS).map(({ name, count }) => ({ name, count }));
  return { days, events, items: items.length, last_ts, top };
}
