import { Atoms } from "./atoms.ts";
import { type Clause, type ParsedSentence, parseSentence } from "./clauses.ts";
import { withoutMarks } from "./governors.ts";
import { headingLimits, type Surroundings } from "./surroundings.ts";
import { type Limits, mergeLimits, readExceptions, readTail } from "./tail.ts";

/** A sentence taken apart, with all that limits it as a whole. */
export interface Sentence extends ParsedSentence {
  masked: string;
  atoms: Atoms;
  around: Surroundings;
  /** The sentences after it, masked. */
  after: string[];
  /** "Git" in "Git: never rebase". It limits the sentence as a heading does. */
  label?: string;
  /** Its headings and its passage, unmasked: what it is about. */
  topic: string;
  /** An exception in its own passage. */
  reservation?: string;
  shared: Limits;
}

/** "`dist/`: read-only" and "Never run: a, b" say in two parts what is one clause. */
const JOINS: [parted: RegExp, joined: string][] = [
  [/^((?:never|do not|don't)(?: \w+){1,4}?)(?: (?:these|the following)(?: commands| files)?)?: (?=⟦)/i, "$1 "],
  [/^(⟦\d+⟧(?:, ⟦\d+⟧)*)(?::| [-–—]) (read-only|off[- ]limits|forbidden|banned|not allowed|prohibited)\b/i, "$1 is $2"],
  [/^(⟦\d+⟧(?:, ⟦\d+⟧)*)(?::| [-–—]) never[.!]?$/i, "never $1"],
  [/^([⟦⟧\w, ]{1,30})(?::| [-–—]) (?:ask(?: me)? first|(?:needs|requires) (?:my )?approval)/i, "ask before $1"],
  [/^((?:rather than|instead of) .+?), (.+?)(?=[,;.]|$)/i, "$2, $1,"],
  [/^(⟦\d+⟧ \w[^;]*?),? (?:and|so) (?:they |it )?((?:must|should) (?:not|never) be .+)/i, "$1; it $2"],
];

/** The clauses that may make an exception. In "A is fine, but never B", what comes first makes none. */
function remarksIn(masked: string, clauses: Clause[]): string[] {
  const concedes = /\bbut (?:never|don't|do not|no)\b/i.test(masked);
  const from = concedes ? clauses.findIndex(({ polarity }) => polarity !== "plain") : 0;
  return clauses.filter(({ polarity }, index) => polarity === "plain" && index >= from).map(({ text }) => text);
}

/** `under` is a lead-in that the text has already absorbed. */
export function sentenceOf(text: string, around: Surroundings, under: string | undefined): Sentence {
  const atoms = new Atoms();
  const masked = atoms.mask(text);
  const joined = JOINS.reduce((result, [parted, whole]) => result.replace(parted, whole), masked);
  const parsed = parseSentence(joined);
  const { clauses, asides, fronted = "" } = parsed;
  const after = around.after.map((next) => atoms.mask(withoutMarks(next)));
  const own = readExceptions([...remarksIn(masked, clauses), ...asides, ...after], atoms);
  const [first] = clauses;
  const label = first?.polarity === "plain" && joined.startsWith(`${first.text}: `) ? first.text : undefined;
  const above = headingLimits(
    [...around.leadIns.filter((leadIn) => leadIn !== under), atoms.unmask(label ?? "")],
    atoms,
  );
  const shared = mergeLimits(own, above, readTail(fronted, atoms));
  const topic = [...around.leadIns.slice(-2), ...around.earlier, text, ...around.after].join(" ");
  return { ...parsed, masked, atoms, around, after, label, topic, reservation: own.condition, shared };
}
