import { UNCLASSIFIED } from "../findings/judged.ts";
import { buildReport } from "./build.ts";
import { daysBefore } from "./calendar.ts";

const RECENT_DAYS = 30;

/** The standing rules that this project's sessions broke lately, most broken first. It may read for seconds. */
export async function recentBreaks(
  cwd: string,
  now: number | Date,
): Promise<{ id: string; text: string; broken: number }[]> {
  const { rules } = await buildReport({ cwd, since: daysBefore(Number(now), RECENT_DAYS) });
  return rules
    .filter(({ id, broken, deleted }) => broken > 0 && !deleted && id !== UNCLASSIFIED)
    .map(({ id, text, broken }) => ({ id, text, broken }));
}
