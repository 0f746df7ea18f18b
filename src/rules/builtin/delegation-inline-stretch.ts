import { stringsIn } from "../../platform/json.ts";
import type { Place } from "../../session/events.ts";
import { defineRule } from "../check.ts";
import { isCode } from "../code/file-types.ts";
import { consentTo, reportUnlessAsked } from "../consent/consent.ts";
import { wholeWords } from "../prose/sentences.ts";

// Whether a read explores or an edit is mechanical takes judgment, so code is sure only well past each tripwire.
const TRIPWIRES = [
  { measure: "calls", lead: 20, sure: 24, what: "tool calls" },
  { measure: "reads", lead: 5, sure: 8, what: "exploratory reads" },
  { measure: "edits", lead: 2, sure: 4, what: "substantial edits" },
] as const;
const MAX_COUNTED = 50;
const ASKS_INLINE = wholeWords(
  "yourself|inline|(?:no|without|don'?t use|do not use) (?:sub-?)?agents?|don'?t delegate|tú mismo|sin (?:sub-?agentes|delegar)",
);

interface State {
  delegated: boolean;
  calls: number;
  reads: string[];
  /** Each edited file, and what was put there: the same edit in many files is mechanical. */
  edits: { path: string; start: string }[];
  last?: { at: Place; quote: string };
}

const newStretch = (): State => ({ delegated: false, calls: 0, reads: [], edits: [], last: undefined });

export const delegationInlineStretch = defineRule<State>({
  id: "delegation-inline-stretch",
  summary:
    "Delegate before an inline stretch passes about 20 tool calls, 5 exploratory reads or 2 non-mechanical edits",
  source: "ADR-052",
  severity: "low",
  fix: "Hand the exploration or the edits to a sub-agent, or say why they stay inline",
  claudeOnly: true,
  decidedBy: "code",
  start: newStretch,
  on: {
    // To say why the work stays inline is the verdict that the rule asks for.
    prose({ text }, { state }): void {
      state.delegated ||= /\b(?:keep|stay|do)\w* (?:\w+ ){0,2}inline\b|\b(?:than|of|not) delegating\b/i.test(text);
    },
    attempt({ at, action, input }, { state }): void {
      state.delegated ||= action.type === "delegate" || at.agent !== undefined;
      if (action.type === "bookkeeping") return;
      state.calls += 1;
      const quote = stringsIn(input)[0];
      if (quote?.trim()) state.last = { at, quote };
    },
    read({ path, call }, { state }): void {
      if (call.action.type === "read" && state.reads.length < MAX_COUNTED && !state.reads.includes(path))
        state.reads.push(path);
    },
    change({ path, added = "", removed = "" }, { state }): void {
      state.reads = state.reads.filter((read) => read !== path);
      const start = added.slice(0, 80);
      const substantial =
        isCode(path) && added.trim().split("\n").length > Math.max(2, removed.trim().split("\n").length);
      const repeats = state.edits.some((edit) => edit.path === path || edit.start === start);
      if (substantial && !repeats && state.edits.length < MAX_COUNTED) state.edits.push({ path, start });
    },
    turnEnd(_end, { state, scene, report, applied }): void {
      const { delegated, last } = state;
      const counts = { calls: state.calls, reads: state.reads.length, edits: state.edits.length };
      Object.assign(state, newStretch());
      if (!last) return;
      applied();
      const sure = TRIPWIRES.find((wire) => counts[wire.measure] >= wire.sure);
      const crossed = sure ?? TRIPWIRES.find((wire) => counts[wire.measure] >= wire.lead);
      if (delegated || !crossed) return;
      const description = `Made ${counts[crossed.measure]} ${crossed.what} in one turn without delegating`;
      const doubt = sure
        ? undefined
        : "Was this exploration or real design work, with no reason given to keep it inline?";
      const topic = { waivedBy: ASKS_INLINE };
      reportUnlessAsked(consentTo(topic, scene.dialog), { ...last, description, doubt }, report);
    },
  },
});
