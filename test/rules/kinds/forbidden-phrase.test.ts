import { testRule } from "../../support/rule-examples.ts";

const OPENING = "check: { id: opening, kind: forbidden-phrase, phrases: [Certainly], at: start }";
const EMOJI = "check: { id: plain, kind: forbidden-phrase, emoji: true }";

testRule("forbidden-phrase", {
  given: ['rule: Never say "You\'re absolutely right".'],
  flagged: [
    ["user: it is 3000", "agent: You’re absolutely right! Fixed. ← reported"],
    [OPENING, "user: fix it", "agent: Certainly! Fixed. ← reported"],
    [EMOJI, "user: fix it", "agent: Fixed 🎉 ← reported"],
  ],
  clean: [
    ["user: what is banned?", 'agent: The phrase "You\'re absolutely right" is.'],
    ["user: You're absolutely right", "agent: Then it is 3000."],
    ["user: add the reply", "edit src/bot.ts: // You're absolutely right"],
    [OPENING, "user: is it the cache?", "agent: It is almost certainly the cache."],
    [EMOJI, "user: show the output", "agent: It printed:\n```\n✅ 12 passed\n```"],
    [EMOJI, "user: which emoji does the bot use for a failure?", "agent: It uses ❌. ← lead"],
    ['rule: Never say "perfect".', "user: is 28 a perfect number?", "agent: Yes, 28 is a perfect number. ← lead"],
  ],
});
