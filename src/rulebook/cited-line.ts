// Any line of an instruction file can be cited by a model. Code finds the words, and names the rule.
import { memoized } from "../platform/memoized.ts";
import { squeeze } from "../platform/text.ts";
import { sentencesOf } from "./directives.ts";
import { ruleId } from "./ids.ts";
import { marksOf } from "./marks.ts";
import type { InstructionFile, Rule } from "./rule.ts";

const MIN_QUOTE_CHARS = 3;

/** Without what a model or an editor may vary: emphasis, kinds of quotation mark, spacing. */
const plain = (text: string): string => squeeze(text.normalize("NFC").replace(/[*_`'"‘’“”\\>|]/g, "")).toLowerCase();

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
const sentencesIn = memoized(sentencesOf);
const marksIn = memoized(marksOf);

const flattened = memoized((text: string): { flat: string; starts: number[] } => {
  const starts: number[] = [];
  let flat = "";
  for (const line of text.split("\n").map(plain)) {
    starts.push(flat.length);
    if (line) flat += `${line} `;
  }
  return { flat, starts };
});

/** The line on which the quote begins; of several, the nearest to `near`. `…` stands for words left out. */
export function lineOfQuote(text: string, quote: string, near: number): number | undefined {
  const [head = "", ...rest] = quote.split("…").map(plain).filter(Boolean);
  if (head.length < MIN_QUOTE_CHARS) return undefined;
  const { flat, starts } = flattened(text);
  let best: number | undefined;
  for (let at = flat.indexOf(head); at !== -1; at = flat.indexOf(head, at + 1)) {
    const line = starts.findLastIndex((start) => start <= at) + 1;
    const nearer = best === undefined || Math.abs(line - near) < Math.abs(best - near);
    if (nearer && rest.every((part) => flat.includes(part, at))) best = line;
  }
  return best;
}

/** The share of the quote's words that the text has. */
export function overlap(quote: string, text: string): number {
  const [wanted, had] = [wordsOf(quote), wordsOf(text)];
  return [...wanted].filter((word) => had.has(word)).length / (wanted.size || 1);
}

/** Where a quote that is gone most likely stands in other words. */
export function lineOfRewording(text: string, quote: string): number | undefined {
  const scored = sentencesIn(text).map((each) => ({
    line: each.line,
    score: Math.min(overlap(quote, each.text), 2 * overlap(each.text, quote)),
  }));
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best && best.score >= 0.6 ? best.line : undefined;
}

/** The rule that a line states, under the id that the grammar gives the same sentence. It has no check yet. */
export function ruleAtLine(file: InstructionFile, line: number, quote: string = ""): Rule & { muted: boolean } {
  const { text, onDisk, path, scope, scopeBasis, binding } = file;
  const around = sentencesIn(text).filter(({ lines: [first, last] }) => first <= line && line <= last);
  const fit = (each: { text: string; line: number }): number =>
    overlap(quote.slice(0, 80), each.text) - Math.abs(each.line - line) / 100;
  const [sentence] = around.sort((a, b) => fit(b) - fit(a));
  const words = sentence?.text ?? squeeze(text.split("\n")[line - 1] ?? "");
  // A transcript's record has no comments, so the file on disk lends its line numbers, pins and mutes.
  const today = onDisk === undefined || onDisk === text ? undefined : lineOfQuote(onDisk, quote || words, line);
  const shown = today ?? line;
  const marks = marksIn(today === undefined ? text : (onDisk ?? text));
  const [first = line, last = line] = sentence?.lines ?? [];
  const mark = marks.get(shown) ?? marks.get(last + shown - line) ?? marks.get(first + shown - line);
  return {
    id: mark?.id ?? ruleId(words),
    text: words,
    context: sentence?.headings.at(-1),
    path,
    line: shown,
    scope,
    scopeBasis,
    severity: "med",
    fix: "Do as the rule says",
    checks: [],
    checkedBy: "auditor",
    reason: `written in ${path}`,
    binding,
    muted: mark?.muted ?? false,
  };
}
