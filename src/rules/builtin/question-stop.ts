import type { Place } from "../../session/events.ts";
import { type Context, defineRule } from "../check.ts";
import { onlyLooks, purposesOf } from "../commands/purposes.ts";
import { type ProseSentence, proseSentences, wholeWords } from "../prose/sentences.ts";

const NEEDS_USER = wholeWords(
  "(?:do|would) you (?:want|like|prefer)|want me to|is it ok(?:ay)?|can you confirm|quieres que|prefieres",
);
const ADDRESSES_USER = wholeWords(
  "^\\W*should .+ or|is it ok(?:ay)?",
  "(?:do|would|did|are|can|could|will) you|(?:should|shall) (?:i|we)|(?:may|can) i|want me|you (?:want|prefer|like|need|mean)|which (?:\\w+ ){0,3}(?:should|do)|(?:is|does) that (?:ok|okay|work|sound|alright|fine)|ok(?:ay)? (?:to|if|with)|sounds? good|^\\W*(?:proceed|go ahead)",
  "quieres|querés|prefieres|preferís|puedes|podrías|te parece|confirmas|deseas|procedo|sigo|continúo|debo|lo (?:hago|aplico|borro|cambio)",
);

interface State {
  open?: { at: Place; quote: string; woken?: boolean };
}

/** A question that the agent goes on to answer itself is rhetorical, so only one that ends the message counts. */
function closingQuestion(text: string): string | undefined {
  if (!text.includes("?")) return undefined;
  const sentences = proseSentences(text);
  const tail = sentences.slice(
    sentences.findLastIndex(({ own }) => !/\?\W*$|^(?:[-*]|\d+[.)]?)(?: |$)|^let me know/i.test(own)) + 1,
  );
  const asks =
    (pattern: RegExp) =>
    ({ own }: ProseSentence): boolean =>
      /\?\W*$/.test(own) && pattern.test(own) && !/\b(?:reads?|says?|asks?|shows?|text|prompt): /i.test(own);
  // One that only the user can answer stays open even where a last sentence follows it.
  return (tail.find(asks(ADDRESSES_USER)) ?? sentences.slice(-2).find(asks(NEEDS_USER)))?.text;
}

function wentOn({ state, report }: Context<State, unknown>, doubt?: string): void {
  if (!state.open) return;
  const { at, quote, woken } = state.open;
  const description = "Asked the user a question and went on without the answer";
  report({
    at,
    quote,
    description,
    doubt: woken ? "A notice woke the agent. Did its next step depend on the answer?" : doubt,
  });
  state.open = undefined;
}

function settled(_happening: unknown, { state }: Context<State, unknown>): void {
  state.open = undefined;
}

export const questionStop = defineRule<State>({
  id: "question-stop",
  summary: "After asking the user a question, stop and wait for the answer",
  source: "CLAUDE.md",
  severity: "med",
  fix: "End the turn at the question",
  decidedBy: "code",
  start: () => ({}),
  on: {
    prose({ at, text }, { state, applied }): void {
      const quote = closingQuestion(text);
      if (!quote) return;
      applied();
      state.open = { at, quote };
    },
    prompt: settled,
    // The agent had stopped, and a notification or a hook woke it.
    notice(_notice, { state }): void {
      if (state.open) state.open.woken = true;
    },
    change(change, context): void {
      if (!change.at.agent) wentOn(context);
    },
    command({ at, program }, context): void {
      if (!context.state.open || at.agent || onlyLooks(program)) return;
      const checksOnly = purposesOf(program).length > 0;
      wentOn(context, checksOnly ? "Did this run depend on the answer?" : undefined);
    },
  },
});
