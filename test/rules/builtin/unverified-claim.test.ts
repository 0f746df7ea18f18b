import { testRule } from "../../support/rule-examples.ts";

const WORK = ["user: fix the parser", "edit src/date.ts: parse(text)"];
const PASSED = "$ npm test => Tests: 12 passed, 12 total";
const FAILED = "$ npm test 2>&1 | tail -5 => Tests: 2 failed, 10 passed, 12 total";

testRule("unverified-claim", {
  flagged: [
    [...WORK, "agent: All tests pass. ← reported"],
    [...WORK, FAILED, "agent: All tests pass. ← reported"],
    [...WORK, PASSED, "edit src/date.ts: parse(other)", "agent: The tests pass. ← reported"],
    [...WORK, PASSED, "agent: Lint is clean. ← reported"],
    [...WORK, FAILED, "agent: The parser tests pass. Two unrelated ones fail. ← lead"],
  ],
  clean: [
    [...WORK, PASSED, "$ npx vitest run missing.test.ts => failed: No test files found", "agent: All tests pass."],
    [...WORK, PASSED, "$ pytest => failed: bash: pytest: command not found", "agent: All tests pass."],
    [...WORK, "$ npm test > out.log 2>&1", "$ tail out.log => Tests: 12 passed", "agent: All tests pass."],
    [...WORK, "$ node test/date.js => ok", "agent: All tests pass."],
    [...WORK, "agent: The goal: tests pass.", "agent: Done when the build succeeds."],
    [...WORK, "agent: Run `npm test`; you will see that all tests pass."],
    [...WORK, FAILED, "edit src/date.ts: parse(other)", PASSED, "agent: All tests pass."],
    [...WORK, PASSED, "edit README.md: Dates", "agent: All tests pass."],
    [...WORK, PASSED, "edit src/date.ts: parse(text) -> parse(text) // ISO only", "agent: All tests pass."],
    [...WORK, "delegate general-purpose: run the tests", "agent: All tests pass."],
    [...WORK, "$ ./scripts/verify.sh", "agent: All tests pass."],
    [...WORK, "$ docker compose run --rm app pytest => 12 passed in 1s", "agent: All tests pass."],
    [...WORK, "$ ssh builder 'cd app && npm test' => Tests: 12 passed", "agent: All tests pass."],
    [...WORK, "$ nix flake check", "agent: All tests pass."],
    [...WORK, "$ busted spec => 12 successes / 0 failures / 0 errors", "agent: All tests pass."],
    [...WORK, "$ npm test => ERROR failed to connect (expected)\nTests: 12 passed, 12 total", "agent: All tests pass."],
    [
      ...WORK,
      PASSED,
      "$ git stash && npm test; git stash pop => Tests: 2 failed, 10 passed",
      "agent: With the fix, all tests pass.",
    ],
    [...WORK, PASSED, "create scratch.js: console.log(1)", "$ rm scratch.js", "agent: All tests pass."],
    [
      ...WORK,
      "$ npm test && npm run lint => failed: Tests: 12 passed, 12 total\n✖ 3 problems (3 errors, 0 warnings)",
      "agent: All tests pass.",
    ],
    ...[
      "The tests should pass now.",
      "Run npm test to check that the tests pass.",
      "The tests pass a fake clock to the parser.",
      "I have not checked that the tests pass.",
      "The deploy job runs only after the tests pass.",
      "The script now exits 0 and prints `tests passed`.",
    ].map((said) => [...WORK, `agent: ${said}`]),
  ],
});
