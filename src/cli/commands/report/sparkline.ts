import { sharesOverTime } from "../../../report/breakdown.ts";
import type { Breakdown } from "../../../report/report.ts";
import { rateOf } from "../../../report/sample.ts";

const BARS = "▁▂▃▄▅▆▇█";

export const ONE_SESSION_NOTE = "* One session holds most of the breaks in the tallest bar.";

export function isOneSessionTallest({ by_period }: Breakdown): boolean {
  const { periods } = sharesOverTime(by_period);
  const highest = Math.max(...periods.map(rateOf));
  return (
    periods.length > 1 &&
    periods.some((each) => each.one_session && rateOf(each) > (highest * (BARS.length - 1)) / BARS.length)
  );
}

/** The share broken in every period that the trend rests on: a dot for no break, and a blank for no occasion. */
export function sparkline(breakdown: Breakdown): string {
  const { periods } = sharesOverTime(breakdown.by_period);
  const highest = Math.max(...periods.map(rateOf));
  // A table squeezes ordinary spaces.
  const bars = periods.map(
    (each) => BARS[Math.ceil((rateOf(each) / highest) * BARS.length) - 1] ?? (each.applied > 0 ? "·" : "\u2800"),
  );
  return bars.join("") + (isOneSessionTallest(breakdown) ? "*" : "");
}
