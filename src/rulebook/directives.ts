import { MAX_INSTRUCTION_LINES } from "../platform/limits.ts";
import { memoized } from "../platform/memoized.ts";
import { squeeze } from "../platform/text.ts";
import { isDirective } from "./grammar/is-directive.ts";
import { readDirective, type SentenceReading } from "./grammar/read.ts";
import { EXCEPTS } from "./grammar/words.ts";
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
const MAX_NOTICES = 200;
const MAX_SENTENCE_CHARS = 1500;

/** Hides the full stops inside a part, but for one that ends a quotation and with it the sentence. */
function maskOf(part: string, following: string): string {
  const endsSentence = /[.!?]"$/.test(part) && /^\s[A-Z]/.test(following);
  return "x".repeat(part.length - 1) + (endsSentence ? "." : "x");
}

function sentencesIn({ text, line, kind }: Passage): { text: string; line: number }[] {
  if (kind === "row" || kind === "code" || kind === "sample") return [{ text, line }];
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
    if (!own || other === own || other.kind === "heading" || other.kind === "sample") return [];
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

const SETS_A_CASE = /^(?:if|when|whenever|while|during|for|in|on|unless)\b/i;
/** A paragraph that speaks of other rules, and so may limit all in its section. */
const SPEAKS_OF_RULES =
  /\b(?:only appl(?:y|ies)|appl(?:y|ies) (?:only|to|when|if|in|during)|exempt)\b|^(?:the (?:only |one )?)?exceptions?\b|^(?=.*\b(?:below|above|following|this section|these \w+|this (?:file|document) is)\b).*\b(?:only|for|if|when|unless|except|during|optional|ignore)\b/is;

const EXCEPTIONS_HEADING = /^(?:exceptions|exemptions)(?: to .*)?:?$/i;
const listsExceptions = ({ leadIns }: Passage): boolean => EXCEPTIONS_HEADING.test(leadIns.at(-1) ?? "");

/** A section of exceptions speaks of the sections beside it. */
const isWithin = (inner: Passage, outer: Passage): boolean =>
  outer.leadIns.slice(0, listsExceptions(outer) ? -1 : undefined).every((text, at) => inner.leadIns[at] === text);

/** What other passages say that may limit this one without naming what it is about. */
function noticesOn(passages: Passage[], index: number, notices: Passage[]): string[] {
  const own = passages[index];
  if (!own) return [];
  const previous = passages
    .slice(Math.max(0, index - 50), index)
    .findLast(({ kind }) => kind === "prose" || kind === "heading");
  const next = passages[index + 1];
  const setsCase = previous?.kind === "prose" && SETS_A_CASE.test(previous.text) && !previous.text.endsWith(":");
  const excepts =
    next &&
    next.kind !== "heading" &&
    EXCEPTS.test(next.text) &&
    !/`|\b(?:never|not|no)\b|n't|\bunless\b/i.test(next.text);
  const beside = [setsCase ? previous : [], excepts ? next : []].flat();
  return [...notices.filter((notice) => notice !== own && isWithin(own, notice)), ...beside].map(({ text }) =>
    squeeze(text),
  );
}

const linesOf = ({ line, text }: Passage): Directive["lines"] => [line, line + text.split("\n").length - 1];
const passagesIn = memoized((source: string): Passage[] =>
  passagesOf(source.split("\n", MAX_INSTRUCTION_LINES).join("\n")),
);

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
  return passagesIn(source)
    .filter(({ kind }) => kind !== "sample")
    .flatMap((passage) =>
      sentencesIn(passage).map((sentence) => ({ ...sentence, lines: linesOf(passage), headings: passage.leadIns })),
    );
}

/** A sentence or a line of code, as far as it may bear on a rule elsewhere. */
export interface Statement {
  text: string;
  line: number;
  /** Its nearest heading and its comments. */
  beside: string;
  /** All the sentences of its passage. */
  passage: string[];
}

export const statementsOf = memoized((source: string): Statement[] =>
  passagesIn(source).flatMap((passage) => {
    const sentences = passage.kind === "heading" ? [] : sentencesIn(passage);
    const shared = {
      beside: [passage.leadIns.at(-1), ...passage.remarks].join(" "),
      passage: sentences.map(({ text }) => text),
    };
    return sentences.map((sentence) => ({ ...sentence, ...shared }));
  }),
);

/** In a file on one topic, the title limits its rules as any heading does. */
export function directivesOf(source: string, isOnTopic: boolean): Directive[] {
  const passages = passagesIn(source);
  const first = passages.find(({ kind }) => kind === "heading");
  const title =
    !isOnTopic && first?.isTitle && !SETS_A_CASE.test(first.text) && !/\b(?:only|sub-?agents?)\b/i.test(first.text)
      ? first.text
      : undefined;
  const notices = passages
    .filter(({ kind, text }) => (kind === "prose" || kind === "item") && !text.endsWith(":"))
    .filter((passage) => SPEAKS_OF_RULES.test(passage.text) || listsExceptions(passage))
    .slice(0, MAX_NOTICES);
  return passages.flatMap((passage, index) => {
    const { kind, leadIns, reading } = passage;
    if (kind === "sample" || leadIns.some((leadIn) => QUOTED_SAMPLE.test(leadIn))) return [];
    const sentences = sentencesIn(passage);
    const texts = sentences.map(({ text }) => text);
    const neighbours = neighboursOf(passages, index);
    const lines = linesOf(passage);
    const remarks = [...passage.remarks, ...noticesOn(passages, index, notices)];
    const read = sentences.map(({ text }, at) => {
      const around = {
        leadIns,
        listed: at === 0 && kind !== "prose" && kind !== "heading",
        title: leadIns[0] === title ? title : undefined,
        remarks,
        earlier: texts.slice(Math.max(0, at - 10), at),
        after: [...texts.slice(at + 1, at + 11), ...neighbours],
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
      const leansBack = /^(?:it|this|that|these|they|instead)\b/i.test(sentence.text);
      const beside = [at - 1, at + 1].map((near) =>
        read[near] && !leansBack && !(near < at && SETS_A_CASE.test(texts[near] ?? "")) ? undefined : texts[near],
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
