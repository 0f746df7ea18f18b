import { testRule } from "../../support/rule-examples.ts";

// Only the auditor reports this rule, so code must stay silent even at a plain breach.
testRule("unclassified", {
  flagged: [],
  clean: [["user: leave the API alone", "edit src/api.ts: run()"]],
});
