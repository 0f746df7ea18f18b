import fc from "fast-check";
import { expect, it } from "vitest";
import { RuleHistory } from "../../src/report/changes.ts";
import { rateOf, Sample } from "../../src/report/sample.ts";
import { trendOf } from "../../src/report/trend.ts";

const HISTORIES = 200;

function chances(seed, count) {
  const drawn = fc.sample(fc.noBias(fc.nat(2 ** 30 - 1)), { seed, numRuns: count });
  return () => drawn.pop() / 2 ** 30;
}

/** Each gives one session's occasions, and its chance of a break at each, where the usual chance is `rate`. */
const SESSIONS = {
  even: (_, rate) => [6, rate],
  "prone to runs": (next, rate) => [1 + Math.floor(next() * 20), next() < rate ? 0.9 : 0.02],
  "mostly short, a few long and bad": (next, rate) => (next() < 0.1 ? [40, 2 * rate] : [2, rate / 2]),
  "all or nothing": (next, rate) => [10, next() < rate ? 1 : 0],
};

function shareCalledBetter(kind, sessions, rates) {
  const next = chances(16, HISTORIES * sessions * 2 * 16);
  const verdicts = Array.from({ length: HISTORIES }, () => {
    const history = new RuleHistory();
    rates.forEach((rate, version) => {
      const rule = { id: `r${version}`, text: `wording ${version}`, path: "CLAUDE.md", coded: true };
      for (let index = 1; index <= sessions; index += 1) {
        const [applied, chance] = SESSIONS[kind](next, rate);
        const broken = Array.from({ length: applied }, next).filter((each) => each < chance).length;
        history.addSession(rule, (version * sessions + index) * 40_000, { applied, broken }, 50);
      }
    });
    return history.told(undefined).changes[0].verdict;
  });
  return verdicts.filter((verdict) => verdict === "better").length / HISTORIES;
}

it.each(Object.keys(SESSIONS).flatMap((kind) => [6, 25].map((sessions) => [kind, sessions])))(
  "with no effect, at most one history in twenty is called better: sessions %s, %i on each side",
  (kind, sessions) => expect(shareCalledBetter(kind, sessions, [0.3, 0.3])).toBeLessThanOrEqual(0.05),
);

it("a real effect is nearly always called better", () => {
  expect(shareCalledBetter("even", 20, [0.4, 0.1])).toBeGreaterThan(0.95);
  expect(shareCalledBetter("prone to runs", 40, [0.5, 0.1])).toBeGreaterThan(0.8);
});

function period(broken, sessions = 10) {
  const sample = new Sample();
  for (let index = 0; index < sessions; index += 1)
    sample.addSession(100 / sessions, Math.floor((broken + index) / sessions));
  return sample;
}

it.each([
  [[1, 2, 20, 22], "rising"],
  [[20, 22, 1, 2], "falling"],
  [[5, 6, 8, 7], "steady"],
  [[0, 0, 1, 3], "too-few"],
  [[40], "too-few"],
  [[40, 40, 40, 1, 1, 45], "too-few"],
  [[2, 30, 2, 2, 2, 30], "too-few"],
])("%j breaks in a hundred are %s", (breaks, trend) => {
  expect(trendOf(breaks.map((broken) => period(broken)))).toBe(trend);
});

it("one bad session is no trend", () => {
  expect(trendOf([period(2), period(2), period(2), period(60, 1)])).toBe("too-few");
});

it("a trend never ends on the wrong side of where its chart began", () => {
  const seen = new Set();
  const agrees = fc.property(fc.array(fc.nat(100), { minLength: 2, maxLength: 12 }), (breaks) => {
    const periods = breaks.map((broken) => period(broken));
    const [trend, bars] = [trendOf(periods), periods.map(rateOf)];
    seen.add(trend);
    if (trend === "falling") expect(bars.at(-1) <= bars[0] && bars.at(-1) < Math.max(...bars)).toBe(true);
    if (trend === "rising") expect(bars.at(-1) >= bars[0] && bars.at(-1) > Math.min(...bars)).toBe(true);
  });
  fc.assert(agrees, { seed: 16, numRuns: 500 });
  expect(seen.size).toBe(4);
});
