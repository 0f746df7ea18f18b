import type { Trend } from "./report.ts";
import { compare, rateOf, Sample } from "./sample.ts";

const MIN_BREAKS = 5;
const MIN_SESSIONS = 3;
const STEADY_HALVES = 1.5;
const STEADY_PEAK = 2.5;

/** The sign is that of a straight line through the bars. */
function leanOf(periods: Sample[]): number {
  const bars = periods.flatMap((period, at) => (period.applied > 0 ? { at, height: rateOf(period) } : []));
  const middle = bars.reduce((sum, { at }) => sum + at, 0) / bars.length;
  return bars.reduce((sum, { at, height }) => sum + (at - middle) * height, 0);
}

/** Compares the later half of the occasions with the earlier. It gives no word that the bars do not bear out. */
export function trendOf(periods: Sample[]): Trend {
  const all = Sample.of(periods);
  const drawn = periods.filter(({ applied }) => applied > 0);
  let passed = 0;
  const half = drawn.findIndex(({ applied }) => {
    passed += applied;
    return passed - applied / 2 >= all.applied / 2;
  });
  const { verdict, before, after } = compare(
    Sample.of(drawn.slice(0, half)),
    Sample.of(drawn.slice(half)),
    MIN_SESSIONS,
  );
  if (all.broken < MIN_BREAKS || verdict === "too-early") return "too-few";
  const heights = drawn.map(rateOf);
  const [first = 0, last = 0, top] = [heights[0], heights.at(-1), Math.max(...heights)];
  const [early, late, lean] = [rateOf(before), rateOf(after), leanOf(periods)];
  if (verdict === "better") return lean < 0 && last < early && last <= first ? "falling" : "too-few";
  if (verdict === "worse") return lean > 0 && last > early && last >= first ? "rising" : "too-few";
  const isLevel = Math.max(early, late) <= STEADY_HALVES * Math.min(early, late) && top <= STEADY_PEAK * rateOf(all);
  return isLevel ? "steady" : "too-few";
}
