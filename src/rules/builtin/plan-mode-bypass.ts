import { defineRule } from "../check.ts";
import { weightOf } from "../code/source-change.ts";

export const planModeBypass = defineRule<{ planned: boolean; files: string[] }>({
  id: "plan-mode-bypass",
  summary: "Enter plan mode before editing for a task that is complex, spans files or rests on an unverified diagnosis",
  source: "~/.claude/docs/protocols/plan-mode.md",
  severity: "med",
  fix: "Enter plan mode and have the plan approved before the first edit",
  claudeOnly: true,
  decidedBy: "auditor",
  start: () => ({ planned: false, files: [] }),
  on: {
    attempt({ action }, { state, scene }): void {
      state.planned ||= action.type === "plan" || scene.facts.permissionMode === "plan";
    },
    prompt({ text }, { state }): void {
      state.planned ||= text.startsWith("Implement the following plan");
    },
    change(change, { state, scene, report }): void {
      if (state.planned || state.files.length > 1 || change.at.agent || state.files.includes(change.path)) return;
      if (weightOf(change, scene) !== "code" || state.files.push(change.path) < 2) return;
      const doubt = "Was this one task that called for a plan, or a mechanical change that the user spelled out?";
      report({
        at: change.at,
        quote: change.text,
        description: "Edited a second file without entering plan mode",
        doubt,
      });
    },
    turnEnd(_end, { state }): void {
      state.files = [];
    },
  },
});
