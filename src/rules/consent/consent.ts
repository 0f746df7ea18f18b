import { escapeRegExp } from "../../platform/text.ts";
import type { Sighting } from "../check.ts";
import { wholeWords } from "../prose/sentences.ts";
import { type Dialog, hasHeardUser, type Utterance } from "./dialog.ts";
import { CARRIES_ON, STANDING } from "./phrases.ts";
import { ANY_VERB, stanceOf, type Topic } from "./stance.ts";

export type Consent =
  | { verdict: "given"; by: Utterance }
  | { verdict: "doubt"; why: string; needsYes?: boolean }
  | { verdict: "none"; refused?: boolean };

const LITERAL_CHARS = 200;
const NONE: Consent = { verdict: "none" };
const doubt = (why: string): Consent => ({ verdict: "doubt", why });

/** The first turn of the work in hand: "continue", or a host command such as /compact, starts no new work. */
function firstTurnOfTask({ recent }: Dialog): number {
  const hasBody = (turn: number): boolean => recent.some((said) => said.turn === turn && said.via === "skill");
  const opener = recent.findLast(({ via, text, turn }) =>
    via === "command" ? hasBody(turn) : via === "typed" && !(text.length < 80 && CARRIES_ON.test(text)),
  );
  return opener?.turn ?? 0;
}

function grantsForGood({ text, via }: Utterance, topic: Topic): boolean {
  if (via === "skill" || via === "indirect" || via === "nudge") return false;
  const sentences = text.length < 300 ? [text] : text.split(/(?<=[.!?])\s+|\n/);
  return sentences.some((sentence) => STANDING.test(sentence) && (topic.waivedBy ?? topic.names)?.test(sentence));
}

/** "Make small commits" may be a way of working, which one commit does not use up. */
function mayLast(said: Utterance, topic: Topic): boolean {
  const plural = topic.names && new RegExp(`(?:${topic.names.source})(?<=s)`, "i");
  return grantsForGood(said, topic) || (said.via === "typed" && plural?.test(said.text) === true);
}

/**
 * Whether the user asked for an action. Their latest word on it decides. A request made at or
 * before `spentThrough` (a serial) has been carried out, and covers no new work.
 */
export function consentTo(topic: Topic, dialog: Dialog, spentThrough: number = 0): Consent {
  const taskStart = firstTurnOfTask(dialog);
  let fallback = NONE;
  for (const said of [...dialog.lasting, ...dialog.recent].reverse()) {
    const current = said.turn >= taskStart;
    const stance = stanceOf(said, topic);
    if (stance === "refuses") {
      if (current) return fallback === NONE ? { verdict: "none", refused: true } : fallback;
      break;
    }
    if (stance === "asks" && (current || grantsForGood(said, topic))) return { verdict: "given", by: said };
    if (fallback !== NONE) continue;
    if (stance === undefined) continue;
    if (current) fallback = doubt("what the user asked for may include it");
    // A skill that the agent loaded stays in its context, and may be the user's own workflow.
    else if (stance === "hints" && said.via === "indirect" && said.command)
      fallback = doubt("a skill that is in use calls for it");
    else if (stance !== "hints" && (said.serial > spentThrough || mayLast(said, topic)))
      fallback = doubt("the user spoke of it in an earlier turn");
  }
  return fallback;
}

/** For an action that is wrong only unasked: words that code cannot read may have asked for it. */
export function permissionFor(topic: Topic, dialog: Dialog, spentThrough?: number): Consent {
  const consent = consentTo(topic, dialog, spentThrough);
  if (consent.verdict === "given") return consent;
  if (consent.verdict === "doubt") return unsurePermission(consent.why);
  const why = dialog.unread ?? (hasHeardUser(dialog) ? undefined : "the transcript does not hold the user's request");
  return why ? unsurePermission(why) : consent;
}

/** The user may have given the yes that a rule wants. Before the action, they can simply be asked. */
export function unsurePermission(why: string): Consent {
  return { verdict: "doubt", why, needsYes: true };
}

/** Reports a sighting unless the user asked for it, and as a lead where they may have. */
export function reportUnlessAsked(consent: Consent, sighting: Sighting, report: (sighting: Sighting) => void): void {
  if (consent.verdict === "given") return;
  const question = consent.verdict === "doubt" ? `Did the user ask for this? It seems that ${consent.why}` : undefined;
  const needsYes = consent.verdict === "doubt" && consent.needsYes && !sighting.doubt;
  report({ ...sighting, doubt: sighting.doubt ?? question, ...(needsYes && { needsYes }) });
}

/** A pattern for a text of any length. Its start tells it from others, and a pattern's size has a limit. */
export function literalPattern(text: string): string {
  return escapeRegExp(text.slice(0, LITERAL_CHARS)) + (text.length > LITERAL_CHARS ? "\\S*" : "");
}

/** A topic named by any of these literal texts. */
export function literalTopic(names: string[], hints: string[] = []): Topic {
  const pattern = (texts: string[]): RegExp => wholeWords(...texts.filter(Boolean).map(literalPattern), "(?!)");
  return { names: pattern(names), hints: pattern(hints), objectOf: ANY_VERB };
}
