import { sharesOverTime } from "../../../report/breakdown.ts";
import { marksOf, type Periods, withMarks } from "../../../report/marks.ts";
import type { Breakdown, RuleReport } from "../../../report/report.ts";
import { rateOf } from "../../../report/sample.ts";

const BARS = "▁▂▃▄▅▆▇█";
const MARKS = { edit: "|", guard: "#" };

function isOneSessionTallest(breakdown: Breakdown): boolean {
  const periods = sharesOverTime(breakdown);
  const highest = Math.max(...periods.map(rateOf));
  return (
    periods.length > 1 &&
    periods.some((each) => each.one_session && rateOf(each) > (highest * (BARS.length - 1)) / BARS.length)
  );
}

/** The share broken in every period that the trend rests on: a dot for no break, and a blank for no occasion. */
export function sparkline(rule: RuleReport, calendar: Periods): string {
  const periods = sharesOverTime(rule);
  const highest = Math.max(...periods.map(rateOf));
  // A table squeezes ordinary spaces.
  const bars = periods.map(
    (each) => BARS[Math.ceil((rateOf(each) / highest) * BARS.length) - 1] ?? (each.applied > 0 ? "·" : "\u2800"),
  );
  const marked = withMarks(bars, marksOf(rule.changes, calendar), ({ kind }) => MARKS[kind]);
  return marked.join("") + (isOneSessionTallest(rule) ? "*" : "");
}

/** Explains the signs that these rules' sparklines have. */
export function legend(rules: RuleReport[]): string[] {
  return [
    ...(rules.some(({ changes }) => changes.length > 0)
      ? [`${MARKS.edit} marks an edit of the rule, and ${MARKS.guard} a change of its guard.`]
      : []),
    ...(rules.some(isOneSessionTallest) ? ["* One session holds most of the breaks in the tallest bar."] : []),
  ];
}
