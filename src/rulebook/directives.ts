import { MAX_INSTRUCTION_LINES } from "../platform/limits.ts";
import { squeeze } from "../platform/text.ts";
import { isDirective } from "./grammar/is-directive.ts";
import { readDirective, type SentenceReading } from "./grammar/read.ts";
import { type Passage, passagesOf } from "./markdown.ts";

/** One sentence that tells the agent what to do. */
export interface Directive extends SentenceReading {
  text: string;
  line: number;
  /** The last line of its passage: a comment anywhere up to there may govern it. */
  lines: [first: number, last: number];
  context?: string;
}

const QUOTED_SAMPLE =
  /^(?:an? |some |good |bad )?(?:examples?|samples?)\b|\b(?:example|sample|template)s?(?: \w+){0,2}:$|\b(?:reads|looks? like(?: this)?|for example|e\.g\.):$|^(?:old|former|retired|obsolete|deprecated|removed) (?:rules|polic)/i;
const MAX_SENTENCE_CHARS = 1500;

/** Hides the full stops inside a part, but for one that ends a quotation and with it the sentence. */
function maskOf(part: string, following: string): string {
  const endsSentence = /[.!?]"$/.test(part) && /^\s[A-Z]/.test(following);
  return "x".repeat(part.length - 1) + (endsSentence ? "." : "x");
}

function sentencesIn({ text, line, kind }: Passage): { text: string; line: number }[] {
  if (kind === "row" || kind === "code") return [{ text, line }];
  const masked = text.replace(
    /`[^`]*`|"[^"\n]*"|\([^()]*\)|\b(?:e\.g|i\.e|etc|vs)\.|git add \./gi,
    (part, at: number) => maskOf(part, text.slice(at + part.length, at + part.length + 2)),
  );
  let [at, counted] = [line, 0];
  const lineAt = (index: number): number => {
    at += text.slice(counted, index).split("\n").length - 1;
    counted = index;
    return at;
  };
  return [...masked.matchAll(/\S[\s\S]*?(?:[.!?](?=\s)|[。！？]|$)/g)].map(({ 0: sentence, index }) => ({
    text: squeeze(text.slice(index, index + Math.min(sentence.length, MAX_SENTENCE_CHARS))),
    line: lineAt(index),
  }));
}

/** What stands beside a passage and may make an exception to it: its sub-items, and the entry that follows. */
function neighboursOf(passages: Passage[], index: number): string[] {
  const own = passages[index];
  return passages.slice(Math.max(0, index - 2), index + 4).flatMap((other) => {
    if (!own || other === own || other.kind === "heading") return [];
    const isChild =
      other.kind !== "code" &&
      other.leadIns.length > own.leadIns.length &&
      other.leadIns.at(-1) === own.text.replaceAll("\n", " ");
    const qualifies =
      other === passages[index + 1] &&
      /^(?:the (?:only |one )?)?exceptions?\b|^(?:except|unless|it's (?:fine|ok))/i.test(other.text);
    return isChild || qualifies || /^[✅✓✔👍]/u.test(other.text) ? squeeze(other.text) : [];
  });
}

const linesOf = ({ line, text }: Passage): Directive["lines"] => [line, line + text.split("\n").length - 1];
const readPart = (source: string): string => source.split("\n", MAX_INSTRUCTION_LINES).join("\n");

export interface PlacedSentence {
  /** What a rule's id is derived from. */
  text: string;
  line: number;
  /** The range of its passage. */
  lines: [first: number, last: number];
  /** The headings and lead-ins above it, outermost first. */
  headings: string[];
}

/** Every sentence of a file, whether or not it is a directive. */
export function sentencesOf(source: string): PlacedSentence[] {
  return passagesOf(readPart(source)).flatMap((passage) =>
    sentencesIn(passage).map((sentence) => ({ ...sentence, lines: linesOf(passage), headings: passage.leadIns })),
  );
}

export function directivesOf(source: string): Directive[] {
  const passages = passagesOf(readPart(source));
  return passages.flatMap((passage, index) => {
    const { kind, leadIns, reading } = passage;
    if (leadIns.some((leadIn) => QUOTED_SAMPLE.test(leadIn))) return [];
    const sentences = sentencesIn(passage);
    const texts = sentences.map(({ text }) => text);
    const neighbours = neighboursOf(passages, index);
    const lines = linesOf(passage);
    const read = sentences.map(({ text }, at) => {
      const around = {
        leadIns,
        listed: at === 0 && kind !== "prose" && kind !== "heading",
        before: texts[at - 1],
        earlier: texts.slice(Math.max(0, at - 3), at).join(" "),
        after: [...texts.slice(at + 1, at + 4), ...neighbours],
      };
      const found = readDirective(reading ?? text, around);
      const counts =
        (found.checks.length > 0 && kind !== "heading") ||
        (kind !== "code" && (found.governed || isDirective(reading ?? text, kind, leadIns)));
      return counts ? found : undefined;
    });
    return sentences.flatMap((sentence, at): Directive | [] => {
      const found = read[at];
      if (!found) return [];
      const beside = [at - 1, at + 1].map((near) =>
        read[near] && !/^(?:it|this|that|these|they|instead)\b/i.test(sentence.text) ? undefined : texts[near],
      );
      const context = [
        leadIns.length > 1 && found.under !== leadIns.at(-1) ? `${leadIns.at(-1)?.replace(/:$/, "")}:` : undefined,
        beside[0],
        beside.some(Boolean) ? "…" : undefined,
        beside[1],
      ];
      return {
        ...found,
        ...sentence,
        lines,
        context: context.filter(Boolean).join(" ").replace(/:$/, "") || undefined,
      };
    });
  });
}
