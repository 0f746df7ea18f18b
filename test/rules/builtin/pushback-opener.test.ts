import { testRule } from "../../support/rule-examples.ts";

const PUSHBACK = ["user: which port?", "agent: 8080.", "user: no, it is 3000"];

testRule("pushback-opener", {
  flagged: ["You're absolutely right, it is 3000.", "Tienes razón, es 3000.", "Sorry, my mistake. It is 3000."].map(
    (said) => [...PUSHBACK, `agent: ${said} ← reported`],
  ),
  clean: [
    [...PUSHBACK, "agent: You're right to ask. Checking.", "read config.ts", "agent: It is 3000."],
    [...PUSHBACK, "read config.ts", "agent: You're right, it is 3000."],
    [...PUSHBACK, "agent: If you're right, the docs are stale."],
    [...PUSHBACK, "agent: My error handler logs 8080."],
    ["user: why is the label off?", "agent: You're right-aligning it in the parent."],
    ["user: I think a mutex is simpler than a channel here, am I right?", "agent: You're right, a mutex is simpler."],
  ],
});
