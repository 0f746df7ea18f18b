import { UserError } from "./errors.ts";
import { DAY_MS, isoDay } from "./time.ts";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = `(?:${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")})`;

/** Also takes what only looks like a date, so that it is refused instead of being searched for as words. */
export const DATE = [
  String.raw`\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]{5,12}Z?)?`,
  String.raw`\d{4}-\d\d`,
  String.raw`\d\d?[-/.]\d\d?[-/.]\d{4}`,
  String.raw`\d\d?/\d\d?/\d\d`,
  String.raw`(?:\d\d? ${MONTH}|${MONTH}(?: \d\d?)?),? \d{4}`,
  "today|yesterday",
].join("|");

export interface TimeSpan {
  from: number;
  to: number;
}

export function lastDays(count: number, now: number): TimeSpan {
  const today = now - (now % DAY_MS);
  return { from: today - count * DAY_MS, to: today + DAY_MS - 1 };
}

function partsOf(text: string): (string | undefined)[] {
  const month = MONTHS.findIndex((name) => new RegExp(`(?<![a-z])${name.slice(0, 3)}`).test(text)) + 1;
  if (month > 0) return [/\d{4}/.exec(text)?.[0], String(month), /\b\d\d?\b/.exec(text)?.[0]];
  return /^(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?:[t ].*)?$/.exec(text)?.slice(1) ?? [];
}

/** The whole day or month that a date names, in UTC. */
export function parseSpan(date: string, now: number): TimeSpan | undefined {
  const text = date.trim().toLowerCase();
  if (text === "today" || text === "yesterday") return lastDays(0, text === "today" ? now : now - DAY_MS);
  const [year, month = "", day] = partsOf(text);
  const iso = `${year}-${month.padStart(2, "0")}-${(day ?? "1").padStart(2, "0")}`;
  const from = year ? Date.parse(`${iso}T00:00Z`) : Number.NaN;
  if (Number.isNaN(from) || isoDay(from) !== iso) return undefined;
  return { from, to: (day ? from + DAY_MS : new Date(from).setUTCMonth(Number(month))) - 1 };
}

export function spanOf(date: string, now: number): TimeSpan {
  const span = parseSpan(date, now);
  if (!span) throw new UserError(`Cannot read "${date}" as a date`, "Write a day that exists as YYYY-MM-DD");
  return span;
}
