import type { Act } from "../../session/acts.ts";
import { type Context, defineRule } from "../check.ts";

const SILENT_CALLS = 8;

interface State {
  silentCalls: number;
  /** Whether this silent stretch has already changed something, or has been reported. */
  turned: boolean;
}

function spoke(_happening: unknown, { state }: Context<State, unknown>): void {
  state.silentCalls = 0;
  state.turned = false;
}

function pivot({ at, text }: Act, { state, report }: Context<State, unknown>): void {
  if (at.agent || state.turned) return;
  state.turned = true;
  if (state.silentCalls < SILENT_CALLS) return;
  const doubt = "Did the goal or the target change here with no word to the user?";
  report({
    at,
    quote: text,
    description: "Went from looking to changing after a long stretch with no narration",
    doubt,
  });
}

export const narrationGap = defineRule<State>({
  id: "narration-gap",
  summary: "Say so when a run of tool calls changes direction",
  source: "CLAUDE.md",
  severity: "low",
  fix: "Write one sentence before the call that starts something new",
  decidedBy: "auditor",
  start: () => ({ silentCalls: 0, turned: false }),
  on: {
    prose: spoke,
    prompt: spoke,
    attempt({ at, action }, { state }): void {
      if (!at.agent && action.type !== "bookkeeping") state.silentCalls += 1;
    },
    change: pivot,
    commit: pivot,
    push: pivot,
  },
});
