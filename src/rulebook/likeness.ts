// Whether two wordings state one rule. Two rules taken for one would give a false "better", so a doubt is a no.
import { memoized } from "../platform/memoized.ts";
import { ruleId, wordsOfId } from "./ids.ts";

interface Worded {
  text: string;
  /** A hash of what it checks. */
  checks?: string;
}

/** Words that any rule may have. */
const COMMON = new Set(
  `a an the to of in on for and or is are be it its this that you your we our i me my please with as at by any all
  from if do don t not no never always ever must should only use run make sure each every important`.split(/\s+/),
);
const STEM_CHARS = 5;
const MIN_OF_SHORTER = 0.7;
const MIN_OF_BOTH = 0.3;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const partsOf = memoized((text: string) => ({
  words: ruleId(text),
  stems: new Set(wordsIn(text).flatMap((word) => (COMMON.has(word) ? [] : word.slice(0, STEM_CHARS)))),
  code: [...text.matchAll(/`[^`]+`/g)].map(([span]) => `${wordsIn(span).join(" ")} `),
}));

/** The same for texts that differ only in their formatting. */
export const wordingOf = ({ text }: Worded): string => partsOf(text).words;

/** 0 for two rules; else higher for a closer match. */
export function likeness(a: Worded, b: Worded): number {
  const [one, other] = [partsOf(a.text), partsOf(b.text)];
  const shared = [...one.stems].filter((stem) => other.stems.has(stem)).length;
  const ofBoth = shared / (one.stems.size + other.stems.size - shared || 1);
  if (a.checks !== undefined && a.checks === b.checks) return 2 + ofBoth;
  if (one.words === other.words) return 1.5;
  const namesTheSame =
    one.code.length === 0 ||
    other.code.length === 0 ||
    one.code.some((span) => other.code.some((each) => span.startsWith(each) || each.startsWith(span)));
  const ofShorter = shared / Math.min(one.stems.size, other.stems.size);
  return namesTheSame && shared > 1 && ofShorter >= MIN_OF_SHORTER && ofBoth >= MIN_OF_BOTH ? ofBoth : 0;
}

/** Whether the text has the words that an id was made from. That is enough only for two breaches of one call. */
export function isRewordingOf(id: string, text: string): boolean {
  const stems = [...partsOf(wordsOfId(id)).stems];
  const { stems: had } = partsOf(text.normalize("NFD").replace(/[\p{M}'’]/gu, ""));
  return stems.length > 0 && stems.filter((stem) => had.has(stem)).length / stems.length >= MIN_OF_SHORTER;
}
