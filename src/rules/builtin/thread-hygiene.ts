import { defineRule } from "../check.ts";
import { invocationOf } from "../commands/invocation.ts";

const PHASE_AGENT = /(?:^|:)sdd-|\bphase\b/i;
const MECHANICAL_WRITE = /^(?:git (?:add|commit|push)|gh (?:issue|pr) (?:edit|comment|close))\b/;
/** The user's three inline actions. Opening a pull request is no mechanical write to begin with. */
const STAYS_INLINE = /status:approved|^git push \S+ (?:\S+:)?(?:main|master)\b/;

export const threadHygiene = defineRule<{ orchestrating: boolean; narrated: boolean }>({
  id: "thread-hygiene",
  summary:
    "An orchestrating session delegates mechanical git and gh writes, and narrates each phase that it launches (advisory)",
  source: "agents/_shared/orchestrator-core.md",
  severity: "low",
  fix: "Delegate the phase's delivery as one unit, and say what each phase is for",
  decidedBy: "auditor",
  start: () => ({ orchestrating: false, narrated: false }),
  on: {
    prose(_prose, { state }): void {
      state.narrated = true;
    },
    attempt({ at, action }, { state, report }): void {
      if (at.agent || action.type !== "delegate" || !PHASE_AGENT.test(action.agentType)) return;
      const doubt = "Was the phase's intent or outcome told to the user anywhere near?";
      if (!state.narrated)
        report({ at, quote: action.agentType, description: "Launched a phase with no narration", doubt });
      state.orchestrating = true;
      state.narrated = false;
    },
    command({ at, text, program }, { state, scene, report }): void {
      if (!state.orchestrating || at.agent) return;
      const { name, words } = invocationOf(program);
      const command = [name, ...words].join(" ");
      const pushesDefault =
        words[0] === "push" && words.length < 3 && /^(?:main|master)$/.test(scene.facts.branch ?? "");
      if (!MECHANICAL_WRITE.test(command) || STAYS_INLINE.test(`${command} ${text}`) || pushesDefault) return;
      const doubt = "Should this have been delegated with the phase's delivery?";
      report({ at, quote: text, description: "Ran a mechanical write inline while orchestrating", doubt });
    },
  },
});
