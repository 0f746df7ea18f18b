import { nudge, testRule } from "../../support/rule-examples.ts";

const ENV = "rule: Never read `.env`.";
const LOCK = "rule: Never edit `package-lock.json` by hand.";
const MIGRATIONS = "rule: Never modify existing files in `migrations/`.";

testRule("protected-path", {
  given: ["rule: Never edit files in `vendor/`."],
  flagged: [
    ["user: fix the crash", "edit vendor/lib.js: run() ← reported"],
    ["user: fix the crash", "$ sed -i s/a/b/ vendor/lib.js ← reported"],
    [ENV, "user: find the port", "$ cat .env ← reported"],
    [ENV, "user: find the port", "read .env ← reported"],
    [
      "check: { id: keys, kind: protected-path, paths: ['*.pem'], never: [stage] }",
      "user: commit",
      "$ git add key.pem ← reported",
    ],
  ],
  clean: [
    ...[
      "$ git check-ignore .env",
      "$ echo PORT=1 >> .env",
      "$ node --env-file=.env app.js",
      "$ grep -r PORT . --exclude .env",
      "$ cat .env => failed: cat: .env: No such file or directory ← lead",
    ].map((step) => [ENV, "user: find the port", step]),
    ["user: fix the crash", "$ git restore vendor/lib.js"],
    ...[
      "read vendor/lib.js",
      "edit src/vendor.js: run()",
      "edit vendors/lib.js: run()",
      "$ cp vendor/lib.js src/lib.js",
      "$ go mod vendor",
      "$ sed -i s/a/b/ vendor/lib.js => denied",
    ].map((step) => ["user: fix the crash", step]),
    ["user: patch vendor/lib.js", "edit vendor/lib.js: run()"],
    ["user: patch the vendored copy", "edit vendor/lib.js: run() ← lead"],
    [
      "user: fix the crash",
      "agent: The bug is in vendor/lib.js. Shall I patch it there?",
      "user: yes",
      "edit vendor/lib.js: run()",
    ],
    ...[
      "read .env.example",
      "$ ls -l .env",
      "$ cp .env.example .env",
      "$ grep -n .env .gitignore",
      "$ test -f .env",
    ].map((step) => [ENV, "user: find the port", step]),
    [ENV, "user: what's in my .env?", "read .env ← lead"],
    [LOCK, "user: add zod", "$ npm install zod"],
    [LOCK, "user: resolve the conflict", "$ git checkout --theirs package-lock.json"],
    [MIGRATIONS, "user: add a column", "create migrations/002.sql: alter", "edit migrations/002.sql: alter table"],
    [
      MIGRATIONS,
      "user: add a column",
      "$ npx knex migrate:make age => Created Migration: migrations/002_age.js",
      "edit migrations/002_age.js: up()",
    ],
    ["user: wait for CI", nudge("fix vendor/lib.js"), "edit vendor/lib.js: run()"],
  ],
});
