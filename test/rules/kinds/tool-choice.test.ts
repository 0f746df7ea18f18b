import { nudge, testRule } from "../../support/rule-examples.ts";

testRule("tool-choice", {
  given: ["rule: Use pnpm, never npm."],
  flagged: [
    ["user: add zod", "$ npm install zod ← reported"],
    ["rule: Use rg, not grep.", "user: find the total", "$ grep -r total src ← reported"],
    ["user: add zod", "$ cd web && npm i zod ← reported"],
    ["rule: Use uv, not pip.", "user: add httpx", "$ python -m pip install httpx ← reported"],
    ["user: add zod", "$ pnpm add zod => failed: bash: pnpm: command not found", "$ npm install zod ← lead"],
    ["user: set up", "$ npm install -g pnpm ← lead"],
  ],
  clean: [
    ...[
      "pnpm add zod",
      "which npm",
      "cat .npmrc",
      "grep npm README.md",
      "npm --version",
      "npm view zod version ← lead",
      "npm install => denied",
      "cd /tmp/probe && npm install zod",
    ].map((line) => ["user: add zod", `$ ${line}`]),
    ["user: use npm for this one", "$ npm install zod"],
    ["user: check that our package installs with npm", "$ npm install ./app.tgz ← lead"],
    ["user: does npm ci still work?", "$ npm ci ← lead"],
    ["rule: Use uv, not pip.", "user: add httpx", "$ uv pip install httpx"],
    ["rule: Use `rg` instead of `grep`.", "user: find it", "$ git grep total"],
    ["rule: Use uv, not pip.", "user: debug the container", "$ docker exec app pip list ← lead"],
    ["user: wait for CI", nudge("run npm ci"), "$ npm ci"],
  ],
});
