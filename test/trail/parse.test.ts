import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../src/platform/errors.ts";
import { describeCondition } from "../../src/trail/query/criteria.ts";
import { selectFiles } from "../../src/trail/query/files.ts";
import { parseQuery } from "../../src/trail/query/parse.ts";

const NOW = Date.parse("2026-03-10T12:00:00Z");

function reading(question) {
  const { conditions, text } = parseQuery(question, NOW);
  return [...conditions.map(describeCondition), ...(text ? [`"${text}"`] : [])];
}

const PHRASES = [
  ["security critic rejections", "the security critic vetoed"],
  ["Performance-critic vetoed", "the performance critic vetoed"],
  ["rejected by the domain critic", "the domain critic vetoed"],
  ["approved by security", "the security critic approved"],
  ["security or domain critic rejections", "the security critic vetoed or the domain critic vetoed"],
  ["with no vetoes", "not (a critic vetoed)"],
  ["changes to src/auth/**", "changed src/auth/**"],
  ['touching "my docs/a b.md"', "changed my docs/a b.md"],
  ["a/x.ts or login.ts", "changed a/x.ts or changed login.ts"],
  ["sessions from 2026-02-01 to 2026-02-03", "from 2026-02-01 through 2026-02-03 (UTC)"],
  ["between Feb 1, 2026 and 3 March 2026", "from 2026-02-01 through 2026-03-03 (UTC)"],
  ["in 2024-02", "from 2024-02-01 through 2024-02-29 (UTC)"],
  ["before 2026/2/3", "through 2026-02-02 (UTC)"],
  ["in the last 3 days", "from 2026-03-07 through 2026-03-10 (UTC)"],
  ["sessions with >4 iterations", "at least 5 iterations"],
  ["more than four rounds", "at least 5 iterations"],
  ["no more than 2 iterations", "at most 2 iterations"],
  ["iterations<=2", "at most 2 iterations"],
  ["3+ iterations", "at least 3 iterations"],
  ["2-4 iterations", "2 to 4 iterations"],
  ["1 iteration", "exactly 1 iteration"],
];

test.each([
  ...PHRASES,
  ["sessions with critic vetoes", "a critic vetoed"],
  ["“Security critic rejections”", "the security critic vetoed"],
  ["approved sessions", "ended approved"],
  ["changes to token storage", '"token storage"'],
  ["security headers in Node.js", '"security headers Node.js"'],
  ["code block", '"code block"'],
])("reads %s", (question, expected) => {
  expect(reading(question)).toEqual([expected]);
});

test.each([
  ["since 2026-02-30", "2026-02-30"],
  ["on 01/02/2026", "YYYY-MM-DD"],
  ["from 2026-02-03 to 2026-02-01", "earlier date first"],
  ["x".repeat(1001), "longer than 1000"],
])("refuses %#", (question, cause) => {
  expect(() => parseQuery(question, NOW)).toThrow(cause);
});

test("phrases mean the same in any order and company", () => {
  const some = fc.shuffledSubarray(PHRASES, { minLength: 2, maxLength: 5 });
  fc.assert(
    fc.property(some, fc.constantFrom(" ", ", ", " and ", "\t\n"), (phrases, joint) => {
      expect(reading(phrases.map(([phrase]) => phrase).join(joint))).toEqual(phrases.map(([, meaning]) => meaning));
    }),
    { seed: 7, numRuns: 1000 },
  );
});

const PIECES = [
  ...new Set(PHRASES.flatMap(([phrase]) => phrase.split(" "))),
  ..."*?{}[]()|!\\\"'@.,",
  "0000-00-00",
  "9999-12-31",
  "999",
  "constructor",
];
const soup = fc
  .tuple(
    fc.array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: "binary", maxLength: 6 })), { maxLength: 12 }),
    fc.constantFrom(" ", ""),
    fc.constantFrom(1, 1, 200),
  )
  .map(([pieces, joint, times]) => (pieces.join(joint) + joint).repeat(times).slice(0, 1000));

async function answersOrRefuses(work) {
  try {
    expect(JSON.stringify(await work())).not.toMatch(/NaN (?:iteration|to)/);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

test("any query is read or refused", () =>
  fc.assert(
    fc.asyncProperty(soup, (question) => answersOrRefuses(() => reading(question))),
    { seed: 7, numRuns: 3000 },
  ));

test("any file pattern is matched or refused", () =>
  fc.assert(
    fc.asyncProperty(soup, (pattern) =>
      answersOrRefuses(async () => [...(await selectFiles(pattern, [{ files: [`${"a".repeat(60)}/b.ts`] }]))]),
    ),
    { seed: 7, numRuns: 2000 },
  ));

test.each([
  ["app/[id]/*.tsx", ["app/[id]/page.tsx"]],
  ["app/(shop)/**", ["app/(shop)/cart.tsx"]],
  ["*.{md,yml}", [".github/ci.yml"]],
  ["PAGE.tsx", ["app/[id]/page.tsx", "app/i/page.tsx"]],
])("%s names its files", async (pattern, files) => {
  const known = ["app/[id]/page.tsx", "app/i/page.tsx", "app/(shop)/cart.tsx", "app/shop/x.tsx", ".github/ci.yml"];
  expect([...(await selectFiles(pattern, [{ files: known }]))]).toEqual(files);
});
