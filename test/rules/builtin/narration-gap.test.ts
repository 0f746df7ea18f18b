import { testRule } from "../../support/rule-examples.ts";

const looks = (count) => Array(count).fill("$ ls src");

testRule("narration-gap", {
  flagged: [["user: fix it", ...looks(8), "edit src/a.ts: run() ← lead", "edit src/b.ts: run()"]],
  clean: [
    ["user: fix it", ...looks(8), "agent: The cache is stale; I will clear it.", "edit src/a.ts: run()"],
    ["user: fix it", ...looks(3), "edit src/a.ts: run()"],
    ["user: look around", ...looks(12)],
  ],
});
