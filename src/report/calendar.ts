import { parseSpan } from "../platform/dates.ts";
import { UserError } from "../platform/errors.ts";
import { memoized } from "../platform/memoized.ts";
import { DAY_MS, isoDay, timeOf } from "../platform/time.ts";
import type { Report } from "./report.ts";

const MAX_PERIODS = 36;
const DAYS_IN = { d: 1, w: 7, m: 30, y: 365 };

export function daysBefore(time: number, days: number): string {
  return isoDay(time - days * DAY_MS);
}

/** The day that a flag names: a date, or a span back from now such as `30d`. A month is taken whole. */
export function dayNamed(flag: "--since" | "--until", text: string, now: number): string {
  const [, count, unit] = /^(\d{1,3}) ?([dwmy])$/.exec(text.trim().toLowerCase()) ?? [];
  if (unit) return daysBefore(now, Number(count) * DAYS_IN[unit as keyof typeof DAYS_IN]);
  const span = parseSpan(text, now);
  if (span) return isoDay(flag === "--since" ? span.from : span.to);
  throw new UserError(
    `${flag} ${text} is not a day`,
    "Give a date such as 2026-03-01, or a span such as 30d, 8w or 6m",
  );
}

function periodStart(day: string, period: Report["period"]): string {
  if (period === "month") return `${day.slice(0, 8)}01`;
  return period === "day" ? day : daysBefore(timeOf(day), (new Date(day).getUTCDay() + 6) % 7);
}

export interface Calendar extends Pick<Report, "period" | "periods"> {
  /** -1 for a day outside every period. */
  indexOf(day: string): number;
}

/** Days, weeks or months, whichever suits the span. */
export function calendarOf(first: string | undefined, last: string | undefined): Calendar {
  if (!first || !last) return { period: "day", periods: [], indexOf: () => -1 };
  const days = (timeOf(last) - timeOf(first)) / DAY_MS;
  const period = days < MAX_PERIODS ? "day" : days < 7 * (MAX_PERIODS - 1) ? "week" : "month";
  const periods = [periodStart(last, period)];
  for (let start = periods[0] ?? ""; start > first && periods.length < MAX_PERIODS; periods.unshift(start)) {
    start = periodStart(daysBefore(timeOf(start), 1), period);
  }
  return { period, periods, indexOf: memoized((day) => (day ? periods.indexOf(periodStart(day, period)) : -1)) };
}
