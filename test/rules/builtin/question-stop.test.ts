import { nudge, testRule } from "../../support/rule-examples.ts";

const QUESTION = "agent: Do you want soft deletes or hard deletes?";

testRule("question-stop", {
  flagged: [
    ["user: add deletes", `${QUESTION} ← reported`, "edit src/a.ts: remove()"],
    ["user: limpia", "agent: ¿Quieres que borre la carpeta? ← reported", "$ rm -r old"],
    ["user: add deletes", `${QUESTION} ← lead`, "$ npm test"],
  ],
  clean: [
    ["user: add deletes", QUESTION, "user: soft", "edit src/a.ts: remove()"],
    ["user: add deletes", QUESTION, "queued: soft", "edit src/a.ts: remove()"],
    ["user: add deletes", QUESTION, "ask: Which kind? => Soft", "edit src/a.ts: remove()"],
    ["user: add deletes", QUESTION, "read src/a.ts", "$ git status"],
    ["user: fix it", "agent: Why does it fail? The key is stale.", "edit src/a.ts: key()"],
    ["user: fix it", "agent: Can we reproduce it with an empty file?", "$ node repro.js"],
    ["user: add a prompt", 'agent: Adding the prompt "Do you want to continue?"', "edit src/a.ts: confirm()"],
    ["user: add a prompt", "agent: The dialog will read: Are you sure you want to leave?", "edit src/a.ts: confirm()"],
    ["user: add deletes", `${QUESTION} ← lead`, nudge("push the branch"), "$ git push"],
  ],
});
