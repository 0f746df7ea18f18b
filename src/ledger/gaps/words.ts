import { FILLER_WORDS, GENERIC_WORDS } from "./common-words.ts";

/** Enough to join `migrate`, `migrating` and `migrations`. */
function stem(word: string): string {
  const singular = word.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^s])s$/, "");
  return singular.replace(/(?<=..)(?:ing|ed|e)$|(?<=....)(?:ion|ment|er)$/, "").replace(/([bdgmnprt])\1$/, "$1");
}

const FILLER = new Set(FILLER_WORDS);
const GENERIC = new Set(GENERIC_WORDS.map(stem));

/** The words of a text without its filler, by their stems. */
export function wordsOf(text: string): Map<string, string> {
  const words =
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}+#]*/gu) ?? [];
  return new Map(words.filter((word) => !FILLER.has(word)).map((word) => [stem(word), word]));
}

export function isTelling(wordStem: string): boolean {
  return wordStem.length > 1 && !GENERIC.has(wordStem);
}
