import type { Utterance } from "./dialog.ts";
import {
  AGREES,
  ASK_FIRST,
  DECLINES,
  DEFERRED,
  INQUIRY,
  NEGATED,
  NOT_A_REFUSAL,
  OFFERS,
  USER_DOES_IT,
} from "./phrases.ts";

/** The words by which a user can ask for one action. */
export interface Topic {
  names?: RegExp;
  /** Requests that need the action. To refuse one of them says nothing about it. */
  impliedBy?: RegExp;
  /** Words that lift a requirement. They are negative in form, so they count as they stand. */
  waivedBy?: RegExp;
  /** Requests that may include the action without naming it. */
  hints?: RegExp;
  /** Whether the word between these is something else, such as the noun in "the last commit". */
  isOtherSense?(before: string, word: string, after: string): boolean;
}

export type Stance = "asks" | "hints" | "refuses";

const CLAUSE_END =
  /[,;:!?¿¡()\n]|\.(?=\s|$)|\s[-–—]+\s|\s(?:but|then|just|so|pero|luego|solo)\s|(?<!commit|push)\s(?:and|y)\s/i;

function mentions(text: string, { names, impliedBy, hints }: Topic): boolean {
  return [names, impliedBy, hints].some((pattern) => pattern?.test(text));
}

function stanceInClause(clause: string, pattern: RegExp | undefined, topic: Topic): "asks" | "refuses" | undefined {
  if (!pattern?.test(clause)) return undefined;
  let stance: "asks" | "refuses" | undefined;
  for (const { 0: word, index } of clause.matchAll(new RegExp(pattern, "gi"))) {
    const before = clause.slice(Math.max(0, index - 200), index).replace(NOT_A_REFUSAL, "");
    const after = clause.slice(index + word.length, index + word.length + 200);
    if (topic.isOtherSense?.(before, word, after)) continue;
    const nearby = before.trimEnd().split(/\s+/).slice(-5).join(" ");
    if (NEGATED.test(nearby) || USER_DOES_IT.test(nearby) || DEFERRED.test(after) || ASK_FIRST.test(nearby))
      stance ??= "refuses";
    else if (!INQUIRY.test(clause)) stance = "asks";
  }
  return stance;
}

/** In what a person types, the last word counts. A skill or a plan lists cases, so any request in it counts. */
function stanceInText(text: string, topic: Topic, isDocument: boolean): Stance | undefined {
  if (!mentions(text, topic)) return undefined;
  const stances = text
    .replace(/[‘’]/g, "'")
    .split(CLAUSE_END)
    .flatMap((part): Stance | [] => {
      const clause = part.replace(/^[\s*>#]+/, "");
      const asksFor = (pattern?: RegExp): boolean => stanceInClause(clause, pattern, topic) === "asks";
      return (
        stanceInClause(clause, topic.names, topic) ??
        (asksFor(topic.impliedBy) ? "asks" : asksFor(topic.hints) ? "hints" : [])
      );
    });
  if (!stances.includes("asks")) return stances.includes("refuses") ? "refuses" : stances[0];
  if (isDocument || !stances.includes("refuses")) return "asks";
  // "Commit the fix, but don't commit the lock file" asks; "commit. Actually, don't commit yet" does not.
  const withdrawn =
    stances.at(-1) === "refuses" && /\b(?:actually|wait|on second thought|scratch that|espera)\b/i.test(text);
  return withdrawn ? "refuses" : "asks";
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
  if (wasAsked && AGREES.test(text)) return "asks";
  const picks = /^\W*(?:option |opción |the )?(?:\d|[a-d]\b|first|second|third|last)/i.test(text);
  if (wasAsked) return via === "answer" || picks ? "hints" : undefined;
  const proposed = announced.some(
    (sentence) => stanceInText(sentence.replace(/\bI(?:'ll| will)\b/gi, ""), topic, true) === "asks",
  );
  return proposed && (picks || AGREES.test(text)) ? "hints" : undefined;
}

/** Whether a document has the action as one of its steps: a line, or a sentence, that opens with it. */
export function hasStep(text: string, { names }: Topic): boolean {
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
  const byName = command && stanceInText(command.replace(/[-_:]/g, " "), topic, true);
  if (via === "indirect")
    return byName === "asks" || (own === "asks" && (!command || hasStep(text, topic))) ? "hints" : undefined;
  if (own === "asks" || own === "refuses") return own;
  return byName === "asks"
    ? "asks"
    : (stanceOnOffer(utterance, topic) ?? own ?? (byName === "hints" ? "hints" : undefined));
}
