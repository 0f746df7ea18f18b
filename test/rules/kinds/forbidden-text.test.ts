import { testRule } from "../../support/rule-examples.ts";

const ANY = "rule: Never use `any`.";

testRule("forbidden-text", {
  given: ["rule: Never use `console.log`."],
  flagged: [
    ["user: fix it", "edit src/a.ts: console.log(total) ← reported"],
    ["user: fix it", "$ cat > src/a.ts <<'END'\nconsole.log(total)\nEND ← reported"],
    [ANY, "user: fix it", "edit src/a.ts: const row = data as any; ← reported"],
    ["rule: Never use `@ts-ignore`.", "user: fix it", "edit src/a.ts: // @ts-ignore\nrun() ← reported"],
    ["rule: No `console.log` in production code.", "user: fix it", "edit src/a.ts: console.log(total) ← lead"],
  ],
  clean: [
    ...[
      "edit src/a.ts: // console.log is banned",
      'edit src/a.ts: ban("console.log")',
      "edit src/a.ts: console.log(a) -> console.log(b)",
      "edit src/a.ts: console.log(a) -> logger.info(a)",
      "edit README.md: console.log(total)",
      "create /tmp/probe.js: console.log(total)",
      "$ node -e 'console.log(1)'",
      "edit src/lint.ts: const banned = /console.log/;",
    ].map((step) => ["user: fix it", step]),
    ["user: add a console.log there", "edit src/a.ts: console.log(total)"],
    ["user: add some console logs so I can debug", "edit src/a.ts: console.log(total) ← lead"],
    [
      "user: move report() to b.ts",
      "edit src/a.ts: console.log(total) -> moved()",
      "edit src/b.ts: console.log(total)",
    ],
    ...[
      "src/a.ts: expect.any(String)",
      "src/a.ts: const many: Company[] = []",
      "src/a.ts: // accepts: any",
      "src/a.py: found: any = 1",
      "src/a.tsx: <p>Filter: any</p>",
    ].map((change) => [ANY, "user: fix it", `edit ${change}`]),
  ],
});
