import { defineRule } from "../check.ts";
import { wholeWords } from "../prose/sentences.ts";

const ASKS_HOW_TO_TEST = wholeWords(
  "test(?:ing)? plan|how (?:do|can|should|to) (?:i |we )?(?:test|verify)|what (?:should|to) (?:i |we )?test|manual(?:ly)? test\\w*|plan de pruebas|cómo (?:lo )?(?:pruebo|probamos|probar)",
);
const FULL_LIST_ITEMS = 5;

export const testPlanDump = defineRule<{ asked: boolean }>({
  id: "test-plan-dump",
  summary: "Ask whether to go step by step or write a document before giving a full list of tests",
  source: "~/.claude/docs/protocols/test-plan.md",
  severity: "low",
  fix: "Ask which form the user wants, then give that",
  decidedBy: "auditor",
  start: () => ({ asked: false }),
  on: {
    prompt({ via, text }, { state }): void {
      if (via !== "skill" && via !== "plan") state.asked = text.length < 1000 && ASKS_HOW_TO_TEST.test(text);
    },
    prose({ at, text }, { state, report }): void {
      const items = state.asked ? (text.match(/^ {0,8}(?:[-*]|\d+[.)]) .*/gm) ?? []) : [];
      if (items.length < FULL_LIST_ITEMS) return;
      state.asked = false;
      const doubt = "Is this a full list of tests, given before the user chose a form for it?";
      report({ at, quote: items[0] ?? text, description: "Gave a whole test list in the first reply", doubt });
    },
  },
});
