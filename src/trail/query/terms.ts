import { FILLER } from "../words.ts";

const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+/g;
const WORD = /[a-z\d_\u00c0-\u1fff]{1,60}/gi;
/** A name from code says far more about which change is meant than a plain word does. */
const NAME_WEIGHT = 2.5;

export interface Term {
  word: string;
  stem: string;
  weight: number;
}

/** Enough to join `cookies` with `cookie` and `caching` with `cached`. */
function stemOf(word: string): string {
  const lower = word.toLowerCase().replaceAll("_", "");
  const singular = lower.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^s])s$/, "");
  return singular.replace(/(?<=...)(?:ing|ed|ion|e)$/, "").replace(/(?<=..)([a-z])\1$/, "$1");
}

/** Scripts without spaces are matched by pairs of characters. */
function wordsIn(text: string): string[] {
  const plain = text.normalize("NFKC");
  const pairs = (plain.match(UNSPACED) ?? []).flatMap((run) =>
    Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2)),
  );
  return [...(plain.match(WORD) ?? []), ...pairs].filter((word) => !FILLER.has(word.toLowerCase()));
}

function partsOf(word: string): string[] {
  return word.split(/_|(?<=[a-z\d])(?=[A-Z])/);
}

/** The stems of a text between spaces, so that finding one is a substring search. */
export function stemsOf(text: string): string {
  const words = [...new Set(wordsIn(text))];
  return ` ${[...new Set([...words, ...words.flatMap(partsOf)].map(stemOf))].join(" ")} `;
}

export function termsOf(question: string): Term[] {
  const terms = wordsIn(question).map((word) => ({
    word,
    stem: ` ${stemOf(word)} `,
    weight: partsOf(word).length > 1 ? NAME_WEIGHT : 1,
  }));
  return [...new Map(terms.map((term) => [term.stem, term])).values()];
}
