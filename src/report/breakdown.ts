import { memoized } from "../platform/memoized.ts";
import type { Calendar } from "./calendar.ts";
import type { CountedWork, HeldRule } from "./counted.ts";
import type { Breakdown, Counts, Period } from "./report.ts";
import { measureOf, Samples } from "./sample.ts";
import { trendOf } from "./trend.ts";

export const none = (): Counts => ({ applied: 0, broken: 0 });

export function addTo(counts: Counts | undefined, more: Counts): void {
  if (!counts) return;
  counts.applied += more.applied;
  counts.broken += more.broken;
}

/** What a chart draws. */
export function sharesOverTime({ of, by_period }: Breakdown): Period[] {
  return of === "occasions"
    ? by_period
    : by_period.map((each) => ({ ...each, applied: Math.max(each.calls, each.broken) }));
}

/** Adds up counts in each of the ways that a report shows them, a session at a time. */
export class Totals {
  private readonly all = none();
  private readonly periods: { samples: Samples; calls: number; open: Counts }[];
  private readonly compaction = { before: none(), after: none() };
  private readonly models = new Map<string, Counts>();
  private readonly sources: NonNullable<Breakdown["by_source"]> = [];
  private readonly sourceNamed = memoized((source: string) => {
    const counts = { source, sessions: 0, ...none() };
    this.sources.push(counts);
    return counts;
  });
  private open = none();

  constructor(private readonly calendar: Calendar) {
    this.periods = calendar.periods.map(() => ({ samples: new Samples(), calls: 0, open: none() }));
  }

  add({ day, model, compacted }: CountedWork, counts: Counts): void {
    if (!this.models.has(model)) this.models.set(model, none());
    addTo(this.open, counts);
    addTo(this.periods[this.calendar.indexOf(day)]?.open, counts);
    addTo(compacted ? this.compaction.after : this.compaction.before, counts);
    addTo(this.models.get(model), counts);
  }

  /** Gives what the session added. `calls` has an entry for each period in which it worked. */
  endSession(calls: [period: number, calls: number][], source: string | undefined): Counts {
    const counts = this.open;
    this.open = none();
    addTo(this.all, counts);
    for (const [index, made] of calls) {
      const period = this.periods[index];
      if (!period) continue;
      period.samples.addSession(period.open, made);
      period.calls += made;
      period.open.applied = period.open.broken = 0;
    }
    if (source !== undefined) {
      const from = this.sourceNamed(source);
      from.sessions += 1;
      addTo(from, counts);
    }
    return counts;
  }

  breakdown(wordings: HeldRule[]): Breakdown {
    const by_model = [...this.models].map(([model, counts]) => ({ model, ...counts }));
    by_model.sort((a, b) => b.applied - a.applied || (a.model < b.model ? -1 : 1));
    const by_period = this.periods.map(({ samples: { occasions }, calls }) => {
      const { applied, broken, most } = occasions;
      return { applied, broken, calls, one_session: 2 * most > broken };
    });
    const of = measureOf([this.all], wordings);
    const trend = trendOf(this.periods.map(({ samples }) => samples[of]));
    const sources = this.sources.toSorted((a, b) => b.broken - a.broken || (a.source < b.source ? -1 : 1));
    const by_source = sources.length > 0 ? sources : undefined;
    return { ...this.all, of, trend, by_period, by_compaction: this.compaction, by_model, by_source };
  }
}
