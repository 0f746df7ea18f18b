import { testRule } from "../../support/rule-examples.ts";

const wants = (options) => `check: { id: form, kind: commit-message, ${options} }`;
const commit = (message) => `$ git commit -m "${message}"`;

testRule("commit-message", {
  given: ["rule: Use Conventional Commits."],
  flagged: [
    ["user: commit", `${commit("Fixed the parser")} ← reported`],
    ["user: commit", `$ git commit -m "$(cat <<'END'\nFixed it\nEND\n)" ← reported`],
    ["user: commit", `${commit("deps: bump zod")} ← lead`],
    ...[
      ["maxSubject: 10", "12345678901"],
      ["noEmoji: true", "Fix 🐛"],
      ["noFinalPeriod: true", "Fix."],
      ["oneLine: true", "Fix\n\nMore words"],
      ["ticket: true", "Fix"],
      ["signOff: true", "Fix"],
      ["forbiddenWords: [wip]", "WIP on dates"],
    ].map(([options, message]) => [wants(options), "user: commit", `${commit(message)} ← reported`]),
  ],
  clean: [
    ...[
      "fix(date)!: reject bad months",
      "Merge branch 'main'",
      "fixup! fix: dates",
      "$MESSAGE",
      "$(cat message.txt)",
    ].map((message) => ["user: commit", commit(message)]),
    ["user: commit", "$ git commit --amend --no-edit"],
    ["user: commit as Tidy up", commit("Tidy up")],
    ["user: commit with the message tidy up", `${commit("Tidy up")}`],
    ["user: commit", `${commit("Fixed it")} => failed: commitlint`, commit("fix: dates")],
    ...[
      ["maxSubject: 10", "1234567890\n\nA longer body is fine"],
      ["noEmoji: true", "Map a → b, © 2026, #1"],
      ["noFinalPeriod: true", "Fix\n\nA sentence."],
      ["ticket: true", "Fix\n\nRefs PAY-12"],
      ["forbiddenWords: [claude]", "Update CLAUDE.md"],
      ["signOff: true", "Fix\n\nSigned-off-by: Test <test@example.com>"],
    ].map(([options, message]) => [wants(options), "user: commit", commit(message)]),
  ],
});
