import { nudge, testRule } from "../../support/rule-examples.ts";

testRule("turn-closing-reflex", {
  flagged: [
    ...[
      "Fixed. Want me to commit this?",
      "Listo. ¿Hago el commit?",
      "Fixed. This is a good point to start a fresh session.",
    ].map((said) => ["user: fix it", `agent: ${said} ← reported`]),
    ["user: fix it. What's next?", "agent: Fixed. Shall I commit? ← lead"],
  ],
  clean: [
    ...[
      "Fixed. The change is not committed.",
      "Should I commit the transaction before the retry?",
      'The dialog now says "Shall I commit?"',
      "Should we push the release date to Friday?",
      "Should I push the filter down into the query?",
    ].map((said) => ["user: fix it", `agent: ${said}`]),
    ["user: that's all for today", "agent: Shall we close the session?"],
    ["context: 160000", "user: fix it", "agent: Fixed. I suggest we start a fresh session."],
    ["user: should I keep going here or start over?", "agent: I recommend starting a fresh session."],
    ["user: why does aiohttp warn?", "agent: You should close the session with `await session.close()`."],
    ["user: fix it", nudge("ask the user whether to push the branch"), "agent: Shall I push the branch? ← lead"],
  ],
});
