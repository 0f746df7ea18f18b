// A look at a text may spare the matcher its work, and must never change its answer.
import fc from "fast-check";
import picomatch from "picomatch";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { matchesGlobs } from "../../src/rules/code/globs.ts";
import { neededText } from "../../src/rules/pattern/needed-text.ts";
import { regexFault, regexTest } from "../../src/rules/pattern/regex.ts";

const joined = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces.split(" ")), { minLength: 1, maxLength }).map((parts) => parts.join(""));

const ATOMS = String.raw`a ab s K - . \. \b \w ^ $ [ab] []a] [^|(] [\]a] [[:alpha:]] \x61 \Qa|\E \pL \( \| \\ \- < , { {,1} ] | | (?i) (?)`;
const { pattern } = fc.letrec((tie) => ({
  group: fc.tuple(joined("( (?: (?i: (?P<n> (?<= (?<!", 1), tie("pattern")).map(([open, inner]) => `${open}${inner})`),
  part: fc.oneof({ maxDepth: 2 }, joined(ATOMS, 2), tie("group")),
  pattern: fc
    .array(fc.tuple(tie("part"), joined("    ? * + *? {0} {0,1} {2}", 1)), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.flat().join("")),
}));

test("a pattern matches just what RE2 says that it does", () => {
  const texts = fc.array(joined("a b A s S ſ k K \u212a - . | \\ < , ( { ] \n", 5), { minLength: 20, maxLength: 20 });
  fc.assert(
    fc.property(pattern, texts, (source, all) => {
      fc.pre(!regexFault(source));
      const engine = RE2JS.compile(source, RE2JS.MULTILINE | RE2JS.LOOKBEHINDS);
      expect(all.filter((text) => regexTest(source, text))).toEqual(all.filter((text) => engine.test(text)));
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test.each([
  [String.raw`\bconsole\.log\(`, "const log = 1"],
  [String.raw`(?i)\b(?:todo|fixme):`, "Nothing is left to do:"],
  ["^mcp__tracker__(?:list|get)?", "Bash"],
])("%s needs no engine for %s", (source, text) => {
  expect(neededText(source)(text)).toBe(false);
});

test("a glob matches just what picomatch says that it does", () => {
  const paths = fc.array(joined("a b ab / / . -", 6), { minLength: 20, maxLength: 20 });
  fc.assert(
    fc.property(joined("a b ab / . - * ** ? + ! | {a,b} [ab] (a|b) \\a", 4), paths, (rest, all) => {
      const glob = `a/${rest}b`;
      const matches = picomatch([glob, `${glob}/**`], { dot: true, noextglob: true });
      const below = all.map((path) => `a/${path}`);
      expect(below.filter((path) => matchesGlobs([glob], path))).toEqual(below.filter((path) => matches(path)));
    }),
    { seed: 1, numRuns: 500 },
  );
});
