import { testRule } from "../../support/rule-examples.ts";

const LIST = "agent: 1. Sign in\n2. Add an item\n3. Pay\n4. Refund\n5. Sign out";

testRule("test-plan-dump", {
  flagged: [["user: how do I test this?", `${LIST} ← lead`]],
  clean: [
    ["user: how do I test this?", "agent: Step by step, or as a document?", "user: all at once", LIST],
    ["user: how do I test this?", "agent: 1. Sign in\n2. Pay"],
    ["user: what can a customer do?", LIST],
  ],
});
