import type { ItemType, LedgerSource, TimeWindow } from "./event.ts";
import { type ItemInvocation, scanInvocations } from "./invocations.ts";
import { allInstalledItems } from "./items/installed.ts";
import type { InventoryItem } from "./items/item.ts";
import { itemsNamed, plainName } from "./names.ts";
import type { Scan } from "./read.ts";

export interface ItemUsage {
  name: string;
  count: number;
  types: ItemType[];
  first_seen: string;
  last_seen: string;
  /** How many different sessions used it. */
  sessions: number;
  sources: LedgerSource[];
}

export interface Usage extends Scan {
  events: number;
  sessions: number;
  first_ts: string | null;
  last_ts: string | null;
  /** Most used first. */
  items: ItemUsage[];
}

/** Sessions are held as numbers, and repeats are dropped at the end: a set for each item is far larger. */
type Tally = Omit<ItemUsage, "sessions"> & { sessions: number[] };

function addEvent(tally: Tally, { ts, item_type, source }: ItemInvocation): void {
  tally.count += 1;
  if (ts > tally.last_seen) tally.last_seen = ts;
  else if (ts < tally.first_seen) tally.first_seen = ts;
  if (!tally.types.includes(item_type)) tally.types.push(item_type);
  if (!tally.sources.includes(source)) tally.sources.push(source);
}

/** The installed item's full name for a short one, where only one item answers to it. */
function fullName(name: string, installed: InventoryItem[]): string {
  const [item, other] = itemsNamed(name, installed);
  const dropsPrefix = item && name.includes(":") && !item.name.includes(":");
  return item && !other && !dropsPrefix ? item.name : name.replace(/^\//, "");
}

/** What was invoked in a window, by item. */
export function usageOf(root: string, window: TimeWindow, installed: InventoryItem[] = allInstalledItems(root)): Usage {
  const byItem = new Map<string, Tally>();
  const bySpelling = new Map<string, Tally>();
  const sessions = new Map<string, number>();

  const tallyFor = ({ item_name, ts }: ItemInvocation): Tally => {
    const name = fullName(item_name, installed);
    const empty = {
      name,
      count: 0,
      types: [],
      first_seen: ts,
      last_seen: ts,
      sessions: [],
      sources: [],
    };
    const tally = byItem.get(plainName(name)) ?? empty;
    byItem.set(plainName(name), tally);
    bySpelling.set(item_name, tally);
    return tally;
  };
  const scan = scanInvocations(root, window, (event) => {
    const tally = bySpelling.get(event.item_name) ?? tallyFor(event);
    addEvent(tally, event);
    if (!event.session_id) return;
    const session = sessions.get(event.session_id) ?? sessions.size;
    // The id is a slice of its line; a copy lets the line go.
    if (session === sessions.size) sessions.set(structuredClone(event.session_id), session);
    if (tally.sessions.at(-1) !== session) tally.sessions.push(session);
  });

  const items = [...byItem.values()]
    .map((tally) => ({
      ...tally,
      types: tally.types.sort(),
      sessions: new Set(tally.sessions).size,
      sources: tally.sources.sort(),
    }))
    .sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1));
  const times = items.flatMap((item) => [item.first_seen, item.last_seen]).sort();
  const events = items.reduce((sum, item) => sum + item.count, 0);
  return { ...scan, events, sessions: sessions.size, first_ts: times[0] ?? null, last_ts: times.at(-1) ?? null, items };
}

/** What the project that holds `root` invoked, most used first. */
export function query(root: string, window: TimeWindow = {}): ItemUsage[] {
  return usageOf(root, window).items;
}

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
