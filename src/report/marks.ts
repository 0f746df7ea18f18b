// Where each edit and guard falls on a rule's chart.
import { DAY_MS } from "../platform/time.ts";
import type { Change, Report } from "./report.ts";

export type Periods = Pick<Report, "period" | "periods">;

export interface Mark {
  change: Change;
  /** Counts from 1. */
  number: number;
  /** In periods from the chart's left edge: 2.5 is the middle of the third bar. */
  at: number;
}

const DAYS_IN = { day: 1, week: 7, month: 31 };

/** A change that no session has followed stands at the end. */
export function marksOf(changes: Change[], { period, periods }: Periods): Mark[] {
  return changes.map((change, index) => {
    const bar = periods.findLastIndex((start) => start <= change.day);
    const days = (Date.parse(change.day) - Date.parse(periods[bar] ?? change.day)) / DAY_MS;
    const isLate = change.after.sessions === 0 && index === changes.length - 1;
    const at = isLate ? periods.length : Math.max(0, bar) + Math.min(1, days / DAYS_IN[period]);
    return { change, number: index + 1, at };
  });
}

/** A small chart has room for a mark only between two bars, so each goes to the nearest gap. */
export function withMarks<T>(bars: T[], marks: Mark[], draw: (change: Change) => T): T[] {
  const inGap = (gap: number): T[] => {
    const mark = marks.findLast(({ at }) => Math.round(at) === gap);
    return mark ? [draw(mark.change)] : [];
  };
  return [...inGap(0), ...bars.flatMap((bar, index) => [bar, ...inGap(index + 1)])];
}
