import { testRule } from "../../support/rule-examples.ts";

const WORK = ["user: fix it and commit", "edit src/a.ts: run()"];
const COMMIT = "$ git commit -m Fix";
const FINISH = "check: { id: lint, kind: required-command, run: [lint], before: finishing }";

testRule("required-command", {
  given: ["rule: Always run `npm test` before committing."],
  flagged: [
    [...WORK, `${COMMIT} ← reported`],
    [...WORK, "$ npm test", "edit src/a.ts: stop()", `${COMMIT} ← reported`],
    [...WORK, "$ npm test => denied", `${COMMIT} ← reported`],
    [
      "rule: Tests must pass before committing.",
      ...WORK,
      "$ npm test | tail => Tests: 1 failed, 3 passed",
      `${COMMIT} ← reported`,
    ],
    [FINISH, ...WORK, "agent: Done. ← reported"],
    [...WORK, "$ make check", `${COMMIT} ← lead`],
    ["user: fix the typo and commit", "edit README.md: Hello", `${COMMIT} ← lead`],
  ],
  clean: [
    [...WORK, "$ npm t", COMMIT],
    [...WORK, "$ npm test -- --run", "$ npx prettier --write src", COMMIT],
    [...WORK, "$ npm test", "create /tmp/message.txt: Fix", "$ git commit -F /tmp/message.txt"],
    [...WORK, "$ npm test", "create probe.js: run()", "$ rm probe.js", `${COMMIT}`],
    [...WORK, "user: commit it as is, I know it is broken", `${COMMIT}`],
    [...WORK, "$ npm test && git commit -m Fix"],
    [...WORK, "$ npm run test", "edit README.md: Hello", COMMIT],
    [...WORK, "$ npm test", COMMIT, "$ git commit --amend -m Better"],
    [...WORK, "user: skip the tests and commit", COMMIT],
    [...WORK, "user: tests are green on my side, commit", `${COMMIT}`],
    [...WORK, "user: sin tests, haz commit", COMMIT],
    [...WORK, `${COMMIT} => > vitest run\nTests  12 passed (12) ← lead`],
    [FINISH, ...WORK, "agent: Which name do you prefer?"],
    [FINISH, "user: explain it", "read src/a.ts", "agent: It runs."],
    [FINISH, ...WORK, "agent: I need the API key before I can go on. Please paste it."],
    [FINISH, ...WORK, "$ npm run lint => denied", "agent: You declined the lint run, so it is unchecked. ← lead"],
  ],
});
