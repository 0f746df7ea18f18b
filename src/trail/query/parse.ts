import { UserError } from "../../platform/errors.ts";
import { squeeze } from "../../platform/text.ts";
import type { Condition, Criterion, TrailQuery } from "./criteria.ts";
import { PHRASES } from "./phrases.ts";
import { termsOf } from "./terms.ts";

const MAX_QUERY_LENGTH = 1000;
const NEGATION = /^(?:no|not|without|never|except)$/i;

/** A question as typed, without the quotes around it and the punctuation between its parts. */
export function tidyQuestion(question: string): string {
  if (question.length > MAX_QUERY_LENGTH) {
    throw new UserError(`The query is longer than ${MAX_QUERY_LENGTH} characters`, "Use a few words");
  }
  const plain = squeeze(question.replace(/[“”]/g, '"').replace(/[‘’]/g, "'"));
  return plain.replace(/^(["'])([^"']*)\1$/, "$2").replace(/(?<=[\w"'*/])[,;?!.](?= |$)/g, "");
}

/** Reads the phrases that it knows. What is left is free text. */
export function parseQuery(question: string, now: number): TrailQuery {
  const text = tidyQuestion(question);
  const phrases = PHRASES.filter(({ needs }) => needs.test(text)).map(({ pattern, read }) => ({
    read,
    pattern: new RegExp(`(?:${pattern})(?: |$)`, "iy"),
  }));
  const phraseAt = (at: number): { any: Criterion[]; end: number } | undefined => {
    for (const { pattern, read } of phrases) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      const any = match ? read(match.slice(1), now) : [];
      if (any.length > 0) return { any, end: pattern.lastIndex };
    }
    return undefined;
  };

  const conditions: Condition[] = [];
  const words: string[] = [];
  /** The words since the last phrase, or since the last word that says something. */
  let between: string[] = [];
  let follows: Condition | undefined;
  for (let at = 0; at < text.length; ) {
    const phrase = phraseAt(at);
    if (phrase) {
      const negated = between.some((word) => NEGATION.test(word));
      if (follows && !negated && between.some((word) => /^or$/i.test(word))) follows.any.push(...phrase.any);
      else conditions.push({ any: phrase.any, negated });
      [at, between, follows] = [phrase.end, [], conditions.at(-1)];
      continue;
    }
    const [word = ""] = text.slice(at).split(" ", 1);
    at += word.length + 1;
    if (NEGATION.test(word) || termsOf(word).length === 0) between.push(word);
    else {
      words.push(word);
      [between, follows] = [[], undefined];
    }
  }
  return { conditions, text: words.join(" ") };
}
