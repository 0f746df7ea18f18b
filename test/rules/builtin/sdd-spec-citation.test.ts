import { testRule } from "../../support/rule-examples.ts";

testRule("sdd-spec-citation", {
  flagged: [["user: plan it", "create openspec/changes/export/tasks.md: - Add the button ← lead"]],
  clean: [
    ["user: plan it", "create openspec/changes/export/tasks.md: - Add the button (REQ-2)"],
    ["user: tick it", "edit openspec/changes/export/tasks.md: - [x] Add the button"],
    ["user: plan it", "create docs/tasks.md: - Add the button"],
  ],
});
