import { defineRule } from "../check.ts";
import { wholeWords } from "../prose/sentences.ts";

const COSTLY = wholeWords(
  "delete|drop|destroy|wipe|erase|purge|truncate|overwrite|discard|force[- ]push|reset --hard|deploy|publish|release|production|irreversible|permanently|revoke|rotate|charge|pay",
  "borr\\w+|elimin\\w+|despleg\\w+|producción",
);

export const afkUnsafeQuestion = defineRule({
  id: "afk-unsafe-question",
  summary:
    "Do not put an irreversible or costly decision in AskUserQuestion, which can time out while the user is away",
  source: "~/.claude/docs/protocols/afk-safety.md",
  severity: "med",
  fix: "Ask in plain text and end the turn",
  decidedBy: "auditor",
  on: {
    attempt({ at, action }, { report, applied }): void {
      if (action.type !== "question") return;
      applied();
      const quote = action.questions.find((question) => COSTLY.test(question));
      const doubt = "Is this decision irreversible or costly?";
      if (quote) report({ at, quote, description: "Put a costly decision in a question dialog", doubt });
    },
  },
});
