// The form of a plain request. Whatever does not have it is left to the auditor, so no wording need be listed.
import { ASSENT, BRIDGE, COURTESY, FINITE_VERB, NOT_A_REFUSAL, SUBJECT, SUBORDINATE, YES } from "./phrases.ts";

const everywhere = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "gi");
const AGREEMENT = everywhere(YES, ASSENT);
const LEAD_IN = everywhere(COURTESY, YES, ASSENT, BRIDGE);
const OPENING = new RegExp(`^(?:[^\\p{L}"“]*(?:${COURTESY.source}|${YES.source}))*[^\\p{L}"“]*`, "iu");
// "Do a prod build", "make two commits": the verb is empty, and the noun is the action.
const EMPTY_VERB = /^(?:do|redo|retry|make|create|run|haz|ve haciendo)(?: (?:an?|one|two|the|un)(?: [\w-]+)?)? $/i;

const isOnly = (words: RegExp, text: string): boolean => !/[\p{L}"“]/u.test(text.replace(words, ""));

/** Whether the clause reports something, as "the push is slow" and "we push on Fridays" do. */
function isStatement(before: string, after: string): boolean {
  const [rest = ""] = after.split(SUBORDINATE);
  return SUBJECT.test(before.replace(OPENING, "")) || FINITE_VERB.test(rest);
}

/** Whether the word is the verb of an order. */
export function isOrdered(before: string, word: string, after: string): boolean {
  if (/^i $/i.test(before.replace(OPENING, "")) && /^(?:want|need) /i.test(word)) return true;
  return (isOnly(LEAD_IN, before) || EMPTY_VERB.test(before.replace(OPENING, ""))) && !isStatement(before, after);
}

/** Whether the words between these two are what an order with one of these verbs is about. */
export function isObjectOf(verbs: RegExp, before: string, after: string): boolean {
  const order = before.replace(OPENING, "");
  if (SUBORDINATE.test(order) || FINITE_VERB.test(order) || isStatement(before, after)) return false;
  return order === "" || order.search(verbs) === 0;
}

/** Whether the text agrees or thanks, and says nothing else. */
export function onlyAgrees(text: string): boolean {
  return isOnly(AGREEMENT, text);
}

/** "Great, now the footer" and "please fix the footer" open like a yes, and are none. */
export function isPlainYes(text: string): boolean {
  const [first = ""] = text
    .replace(NOT_A_REFUSAL, "")
    .replace(/^\W+/, "")
    .split(/[,.;:!(\n]| [-–—] | and /);
  if (!/\p{L}/u.test(first) || /\b(?:but|pero)\b|\?$/i.test(text.slice(0, first.length + 6))) return false;
  return onlyAgrees(text) || (YES.test(first) && isOnly(LEAD_IN, first));
}
