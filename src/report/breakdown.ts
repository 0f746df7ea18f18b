import type { Calendar } from "./calendar.ts";
import type { Stretch } from "./digest.ts";
import type { Breakdown, Counts, Trend } from "./report.ts";

const MIN_BREAKS = 5;
const STANDARD_ERRORS = 2;

const none = (): Counts => ({ applied: 0, broken: 0 });

function addTo(counts: Counts | undefined, more: Counts): void {
  if (!counts) return;
  counts.applied += more.applied;
  counts.broken += more.broken;
}

/** Some rules apply only when they are broken. Their share is always whole, so it is taken of all calls instead. */
export function sharesOverTime(periods: Breakdown["by_period"]): { of: "occasions" | "calls"; periods: Counts[] } {
  if (periods.some(({ applied, broken }) => applied > broken)) return { of: "occasions", periods };
  return { of: "calls", periods: periods.map(({ calls, broken }) => ({ applied: Math.max(calls, broken), broken })) };
}

/** Compares the share that was broken in the later half of the occasions with the earlier half. */
export function trendOf(periods: Counts[]): Trend {
  const [all, early, late] = [none(), none(), none()];
  for (const counts of periods) addTo(all, counts);
  for (const counts of periods) {
    const isEarly = late.applied === 0 && early.applied + counts.applied / 2 < all.applied / 2;
    addTo(isEarly ? early : late, counts);
  }
  if (all.broken < MIN_BREAKS || early.applied === 0 || late.applied === 0) return "too-few";
  const share = all.broken / all.applied;
  const error = Math.sqrt(share * (1 - share) * (1 / early.applied + 1 / late.applied));
  const change = late.broken / late.applied - early.broken / early.applied;
  if (Math.abs(change) <= STANDARD_ERRORS * error) return "steady";
  return change > 0 ? "rising" : "falling";
}

/** Adds up counts in each of the ways that a report shows them. */
export class Totals {
  private readonly all = none();
  private readonly periods: Counts[];
  private readonly compaction = { before: none(), after: none() };
  private readonly models = new Map<string, Counts>();

  constructor(private readonly calendar: Calendar) {
    this.periods = calendar.periods.map(none);
  }

  add({ day, model, compacted }: Stretch, counts: Counts): void {
    if (!this.models.has(model)) this.models.set(model, none());
    addTo(this.all, counts);
    addTo(this.periods[this.calendar.indexOf(day)], counts);
    addTo(this.compaction[compacted ? "after" : "before"], counts);
    addTo(this.models.get(model), counts);
  }

  /** `calls` has one count for each period. */
  breakdown(calls: number[]): Breakdown {
    const by_model = [...this.models].map(([model, counts]) => ({ model, ...counts }));
    by_model.sort((a, b) => b.applied - a.applied || (a.model < b.model ? -1 : 1));
    const by_period = this.periods.map((counts, index) => ({ ...counts, calls: calls[index] ?? 0 }));
    const trend = trendOf(sharesOverTime(by_period).periods);
    return { ...this.all, trend, by_period, by_compaction: this.compaction, by_model };
  }
}
