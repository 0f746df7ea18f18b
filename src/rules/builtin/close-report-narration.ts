import { defineRule } from "../check.ts";

const MACHINERY =
  /\bsdd-[a-z]+|\b(?:explore|propose|spec|design|tasks|apply|verify|archive) phase\b|\bsub-?agents?\b|\borchestrator\b/gi;
const CYCLE_CLOSES = /\b(?:archived|cycle (?:is )?(?:complete|closed|done)|all phases|ciclo (?:cerrado|completo))\b/i;

export const closeReportNarration = defineRule({
  id: "close-report-narration",
  summary: "At the close of a cycle, report the outcome once, without narrating phases or machinery",
  source: "~/.claude/docs/protocols/close-report.md",
  severity: "low",
  fix: "Say what changed for the user, once",
  decidedBy: "auditor",
  on: {
    turnEnd({ closing }, { report, applied }): void {
      if (!closing || !CYCLE_CLOSES.test(closing.text)) return;
      applied();
      const named = closing.text.match(MACHINERY) ?? [];
      const statusBlocks = closing.text.match(/^[#* ]{0,6}(?:status|summary|estado|resumen)\b.*/gim) ?? [];
      const [first] = named.length > 1 ? named : statusBlocks.length > 1 ? statusBlocks : [];
      const quote = first && closing.text.split("\n").find((line) => line.includes(first));
      const doubt = "Is this a cycle's closing report, and does it narrate machinery or repeat its status?";
      if (quote) report({ at: closing.at, quote, description: "Narrated the machinery in a closing report", doubt });
    },
  },
});
