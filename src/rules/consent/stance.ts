import type { Utterance } from "./dialog.ts";
import {
  AGREES,
  ASK_FIRST,
  BRIDGE,
  DECLINES,
  DEFERRED,
  INQUIRY,
  NEGATED,
  NOT_A_REFUSAL,
  OFFERS,
  USER_DOES_IT,
} from "./phrases.ts";
import { isObjectOf, isOrdered, isPlainYes } from "./request.ts";

/** The words by which a user can ask for one action. */
export interface Topic {
  names?: RegExp;
  /** Where the names are of things and not of actions: the verbs with which an order about them asks for it. */
  objectOf?: RegExp;
  /** What can follow the action's word in an order, where the word has everyday senses too. */
  takes?: RegExp;
  /** Requests that need the action. To refuse one of them says nothing about it. */
  impliedBy?: RegExp;
  /** Words that lift a requirement. They are negative in form, so they count as they stand. */
  waivedBy?: RegExp;
  /** Requests that may include the action without naming it. */
  hints?: RegExp;
  /** "Does `npm ci` work?" invites running it; "did you push?" invites no push. */
  questionsAskNothing?: boolean;
  /** Whether the word between these is something else, such as the noun in "the last commit". */
  isOtherSense?(before: string, word: string, after: string): boolean;
}

/** `names` is a use of the action's own word that is neither a plain request nor a plain refusal. */
export type Stance = "asks" | "names" | "hints" | "refuses";

/** For a thing that any order about it asks for. */
export const ANY_VERB = /\S/;

const CLAUSE_END =
  /[,;:!?¿¡()\n]|\.(?=\s|$)|\s[-–—]+\s|\s(?:but|then|just|so|pero|luego|solo)\s|(?<!commit|push)\s(?:and|y)\s/i;

const PASTED = /```[\s\S]*?(?:```|$)|(?<=^|\n) {0,3}>.*/g;

function mentions(text: string, { names, impliedBy, hints }: Topic): boolean {
  return [names, impliedBy, hints].some((pattern) => pattern?.test(text));
}

/** Whether the words before an action withhold it. People leave out commas, so only a word that governs it is sure. */
function withholding(before: string): Stance | undefined {
  const nearby = before.trimEnd().split(/\s+/).slice(-6).join(" ");
  const marks = [NEGATED, USER_DOES_IT, ASK_FIRST].flatMap((pattern) => [
    ...nearby.matchAll(new RegExp(pattern, "gi")),
  ]);
  if (marks.length === 0) return undefined;
  const governs = marks.some(
    ({ 0: mark, index }) =>
      nearby
        .slice(index + mark.length)
        .replace(new RegExp(BRIDGE, "gi"), "")
        .replace(/\W/g, "") === "",
  );
  return governs ? "refuses" : "hints";
}

function isRequest(before: string, word: string, after: string, { objectOf, takes }: Topic): boolean {
  if (objectOf) return isObjectOf(objectOf, before, after);
  // "A job that tags and pushes" has a clause of that one word.
  if (takes && (!takes.test(word + after) || (before === "" && /^\w+(?:ts|es|ing)$/.test(word)))) return false;
  return isOrdered(before, word, after);
}

function stanceInClause(clause: string, pattern: RegExp | undefined, topic: Topic): Stance | undefined {
  if (!pattern?.test(clause)) return undefined;
  const stances = [...clause.matchAll(new RegExp(pattern, "gi"))].flatMap(({ 0: word, index }): Stance | [] => {
    const before = clause.slice(Math.max(0, index - 200), index).replace(NOT_A_REFUSAL, "");
    const after = clause.slice(index + word.length, index + word.length + 200);
    if (topic.isOtherSense?.(before, word, after)) return [];
    if (DEFERRED.test(after)) return "refuses";
    if (INQUIRY.test(clause)) return topic.questionsAskNothing ? [] : "hints";
    return withholding(before) ?? (isRequest(before, word, after, topic) ? "asks" : "names");
  });
  return (["asks", "names", "refuses", "hints"] as const).find((stance) => stances.includes(stance));
}

/** In what a person types, the last word counts. A skill or a plan lists cases, so any request in it counts. */
function stanceInText(text: string, topic: Topic, isDocument: boolean): Stance | undefined {
  if (!mentions(text, topic)) return undefined;
  const stances = text
    .replace(/[‘’]/g, "'")
    .split(CLAUSE_END)
    .flatMap((part): Stance | [] => {
      const clause = part.replace(/^[\s*>#]+/, "");
      const on = (pattern?: RegExp): Stance | undefined => stanceInClause(clause, pattern, topic);
      const implied = on(topic.impliedBy);
      const own = on(topic.names) ?? (implied === "asks" || implied === "names" ? implied : undefined);
      return own ?? ((on(topic.hints) ?? "refuses") === "refuses" ? [] : "hints");
    });
  const wish = (["asks", "names"] as const).find((stance) => stances.includes(stance));
  if (!wish) return stances.includes("refuses") ? "refuses" : stances[0];
  if (isDocument || !stances.includes("refuses")) return wish;
  // "Commit the fix, but don't commit the lock file" asks; "commit. Actually, don't commit yet" does not.
  const withdrawn =
    stances.at(-1) === "refuses" && /\b(?:actually|wait|on second thought|scratch that|espera)\b/i.test(text);
  return withdrawn ? "refuses" : wish;
}

const isWish = (stance: Stance | undefined): boolean => stance === "asks" || stance === "names";

/** Whether a yes to the agent's question can mean nothing but this action. */
function proposes(question: string, topic: Topic): boolean {
  if (/\bor\b/i.test(question)) return false;
  if (topic.objectOf) return isWish(stanceInText(question, topic, true));
  const order = question.replace(new RegExp(`^.*?(?:${OFFERS.source})(?: i\\b)?`, "i"), "");
  return [question, order].some((text) => stanceInText(text, topic, true) === "asks");
}

function offeredParts(offer: string): { asked: string[]; announced: string[] } {
  const sentences = offer.split(/(?<=[.!?])\s+|\n+/);
  const isOption = (sentence: string): boolean => /^\W{0,4}(?:\d|[a-d])[.)]/i.test(sentence);
  return {
    asked: sentences.filter((sentence) => sentence.includes("?")),
    announced: sentences.filter(
      (sentence, index) => OFFERS.test(sentence) || isOption(sentence) || isOption(sentences[index - 1] ?? ""),
    ),
  };
}

function stanceOnOffer({ text, offer, via }: Utterance, topic: Topic): Stance | undefined {
  if (!offer) return undefined;
  const { asked, announced } = offeredParts(offer);
  const wasAsked = via === "answer" ? mentions(offer, topic) : asked.some((sentence) => mentions(sentence, topic));
  if (DECLINES.test(text)) return wasAsked ? "refuses" : undefined;
  const narrowed = /\b(?:only|just|solo|sólo)\b/i.test(text.split("\n")[0] ?? "") && /commit/i.test(text);
  if (narrowed) return undefined;
  if (wasAsked) {
    const questions = asked.length > 0 ? asked : [offer];
    if (isPlainYes(text) && questions.some((question) => proposes(question, topic))) return "asks";
    return AGREES.test(text) ? "names" : "hints";
  }
  const picks = /^\W*(?:option |opción |the )?(?:\d|[a-d]\b|first|second|third|last)/i.test(text);
  // "The bug is in vendor/a.js. Shall I patch it there?"
  if (
    (!topic.questionsAskNothing || /commit message/i.test(offer)) &&
    asked.length > 0 &&
    AGREES.test(text) &&
    mentions(offer.slice(-300), topic)
  )
    return /\b(?:it|there|that)\b/.test(asked.at(-1) ?? "") && topic.objectOf && isPlainYes(text) ? "asks" : "hints";
  const proposed = announced.some((sentence) =>
    isWish(stanceInText(sentence.replace(/\bI(?:'ll| will)\b/gi, ""), topic, true)),
  );
  // A reply of a word or two can only be about what the agent had just said.
  const isTerse =
    text.trim().split(/\s+/).length <= 2 && !/^\W*thank/i.test(text) && mentions(offer.slice(-300), topic);
  return (proposed && (picks || AGREES.test(text))) || isTerse ? "hints" : undefined;
}

/** Whether a document has the action as one of its steps: a line, or a sentence, that opens with it. */
function hasStep(text: string, { names }: Topic): boolean {
  if (!names?.test(text)) return false;
  return text.split(/\n|[.,:] | and | then /).some(
    (part) =>
      part
        .replace(/^[\W\d]{0,12}(?:step \d+\W+)?(?:git |run )?/i, "")
        .slice(0, 80)
        .search(names) === 0,
  );
}

/** What one utterance says about the action, if anything. */
export function stanceOf(utterance: Utterance, topic: Topic): Stance | undefined {
  const { via, text, command } = utterance;
  const isDocument = via === "skill" || via === "plan" || via === "indirect" || via === "nudge" || text.length > 1500;
  if (!isDocument && topic.waivedBy?.test(text.replace(/\b(?:don'?t|do not|never) (?:skip|forget)/gi, "")))
    return "asks";
  const own = stanceInText(text, topic, isDocument);
  const byName = command ? stanceInText(command.replace(/[-_]/g, " "), topic, true) : undefined;
  if (via === "indirect")
    return isWish(byName) || (isWish(own) && (!command || hasStep(text, topic))) ? "hints" : undefined;
  // What is pasted or quoted may be someone else's order.
  const isPasted =
    own === "asks" && via === "typed" && stanceInText(text.replace(PASTED, ""), topic, isDocument) !== own;
  if (isPasted) return "names";
  if (own === "asks" || own === "refuses") return own;
  const onOffer = stanceOnOffer(utterance, topic);
  if (byName === "asks" || onOffer === "asks") return "asks";
  if (own === "names" || byName === "names") return "names";
  return onOffer ?? own ?? (byName === "hints" ? "hints" : undefined);
}
