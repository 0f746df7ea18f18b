import { nudge, testRule } from "../../support/rule-examples.ts";

testRule("branch-name", {
  given: ["check: { id: names, kind: branch-name, prefixes: [feat/, fix/], lowerCase: true }"],
  flagged: [
    ...[
      "git checkout -b parser",
      "git switch -c fix/Date_Parser",
      "git branch parser",
      "git worktree add -b parser ../parser",
    ].map((line) => ["user: start a branch", `$ ${line} ← reported`]),
    [
      "rule: Branch names must start with `feat/` or `fix/`.",
      "user: start a branch",
      "$ git switch -c parser ← reported",
    ],
  ],
  clean: [
    ...[
      "git switch -c fix/PAY-12-dates",
      "git checkout parser",
      "git branch -d parser",
      "git branch --list parser",
      "git branch --contains HEAD",
      'git switch -c "$NAME"',
      "git checkout -b parser origin/parser",
      "git branch -m parser fix/parser",
    ].map((line) => ["user: start a branch", `$ ${line}`]),
    ["user: call the branch spike-dates", "$ git switch -c spike-dates"],
    ["user: wait for CI", nudge("make the branch retry-ci"), "$ git switch -c retry-ci"],
  ],
});
