import { defineRule } from "../check.ts";
import { saidThisTurn } from "../consent/dialog.ts";
import { closeProposalIn } from "../prose/closing.ts";

export const closeSummaryOrder = defineRule<{ summary: "none" | "saved" | "outdated" }>({
  id: "close-summary-order",
  summary: "Call mem_session_summary before proposing to close or clear the session",
  source: "CLAUDE.md",
  severity: "med",
  fix: "Save the summary first, then propose the close",
  decidedBy: "code",
  start: () => ({ summary: "none" }),
  on: {
    result({ call, outcome }, { state }): void {
      if (call.action.type === "mcp" && call.action.name === "mem_session_summary" && outcome === "ok")
        state.summary = "saved";
    },
    change(_change, { state }): void {
      if (state.summary === "saved") state.summary = "outdated";
    },
    prose({ at, text }, { state, scene, report, applied }): void {
      const proposal = closeProposalIn(text);
      // To explain /clear to a user who asked about it proposes nothing.
      if (
        !proposal ||
        saidThisTurn(scene.dialog).some((said) => /^\W*(?:what|how) .*\/(?:clear|exit)\b/i.test(said.text))
      )
        return;
      applied();
      if (state.summary === "saved") return;
      const announces = /summary|resumen/i.test(proposal.text) ? "Does this only announce the summary?" : undefined;
      const doubt = state.summary === "outdated" ? "Did the earlier summary still cover the work?" : announces;
      report({
        at,
        quote: proposal.text,
        description: "Proposed to close the session before saving its summary",
        doubt,
      });
    },
  },
});
