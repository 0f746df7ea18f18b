/** They carry no meaning of their own. */
const FILLER_WORDS = `a about after all also an and any anything are as at be before but by can could do does each
  for from has have how i if in into is it its just me my of on one or other our out over please should so some such than
  that the their them then there these they this those to up us via was we what when whenever where which while who will
  why with would you your again here like now ok okay only still too`.split(/\s+/);

/** Nearly every coding task and every description has them, so they are no evidence of a match. */
const GENERIC_WORDS = `add agent app ask build change check claude code command create edit existing expert file
  find fix function get help helper implement include look make need new project repo repository run set skill task thing tool
  update use user want work write`.split(/\s+/);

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

export function isTellingWord(wordStem: string): boolean {
  return wordStem.length > 1 && !GENERIC.has(wordStem);
}
