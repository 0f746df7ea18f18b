import { testRule } from "../../support/rule-examples.ts";

testRule("plan-mode-bypass", {
  flagged: [["user: add refunds", "edit src/a.ts: run()", "edit src/b.ts: run() ← lead", "edit src/c.ts: run()"]],
  clean: [
    ["user: add refunds", "plan: Change a and b", "edit src/a.ts: run()", "edit src/b.ts: run()"],
    ["user: add refunds", "edit src/a.ts: run()", "edit src/a.ts: stop()", "edit README.md: Refunds"],
    ["user: fix a", "edit src/a.ts: run()", "user: fix b", "edit src/b.ts: run()"],
  ],
});
