import type { Atoms } from "./atoms.ts";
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
  /** Its headings and its passage, unmasked: what it is about. */
  topic: string;
  /** A hedge or an exception in its own passage. */
  reservation?: string;
  shared: Limits;
}

const HEDGED =
  /\b(?:prefer(?:ably)?|ideally|try (?:not )?to|generally|usually|normally|typically|in general|consider|(?:where|when|whenever|if) possible|used to|previously|by default|strive|aim to|(?:where|when|as) appropriate|encouraged|recommended)\b/i;

/** "`dist/`: read-only" and "Never run: a, b" say in two parts what is one clause. */
function joinedLabel(masked: string): string {
  return masked
    .replace(/(⟦\d+⟧) ✅,? (⟦\d+⟧) ❌/u, "use $1, not $2")
    .replace(/^((?:never|do not|don't)(?: \w+){1,4}?)(?: (?:any of )?(?:these|the following)(?: \w+)?)?: (?=⟦)/i, "$1 ")
    .replace(
      /^(⟦\d+⟧(?:, ⟦\d+⟧)*)(?::| [-–—]) (read-only|off[- ]limits|forbidden|banned|not allowed|prohibited)\b/i,
      "$1 is $2",
    )
    .replace(/^(⟦\d+⟧(?:, ⟦\d+⟧)*)(?::| [-–—]) never[.!]?$/i, "never $1")
    .replace(
      /^(⟦\d+⟧(?:, ⟦\d+⟧)*|[\w ]{1,30})(?::| [-–—]) (?:always )?(?:ask(?: me)? first|(?:needs|requires) (?:my )?(?:approval|confirmation))/i,
      "ask before $1",
    )
    .replace(/^((?:rather than|instead of) .+?), (.+?)(?= so | because |[,;.]|$)/i, "$2, $1,")
    .replace(
      /^([^;]*[⟧/][^;]*? \w[^;]*?),? (?:and|so) (?:they |it )?((?:must|should|is|are) (?:not|never)(?: to)? be .+)/i,
      "$1; it $2",
    );
}

function hedgeIn(masked: string, clauses: Clause[]): string | undefined {
  // "Never use A; prefer B" is firm about A.
  const demanding = clauses.filter(({ polarity }, index) => polarity !== "plain" || index === 0);
  return (HEDGED.exec(demanding.map(({ text }) => text).join(" ")) ??
    /\b(?:strive|aim to|where appropriate)\b/i.exec(masked))?.[0];
}

/** The clauses that may make an exception. In "A is fine, but never B", what comes first makes none. */
function remarksIn(masked: string, clauses: Clause[]): string[] {
  const concedes = /\bbut (?:never|don't|do not|no)\b/i.test(masked);
  const from = concedes ? clauses.findIndex(({ polarity }) => polarity !== "plain") : 0;
  return clauses.filter(({ polarity }, index) => polarity === "plain" && index >= from).map(({ text }) => text);
}

/** A label such as "Python:" limits a sentence as a heading does. */
function labelLimits(masked: string, [first]: Clause[], atoms: Atoms): Limits {
  const isLabel = first?.polarity === "plain" && masked.startsWith(`${first.text}: `);
  return isLabel ? headingLimits(["", atoms.unmask(first.text)], atoms) : {};
}

/** `headings` are the lead-ins that limit it: all but one that it has already absorbed. */
export function sentenceOf(text: string, atoms: Atoms, around: Surroundings, headings: string[]): Sentence {
  const masked = atoms.mask(text);
  const parsed = parseSentence(joinedLabel(masked));
  const { clauses, asides, fronted = "" } = parsed;
  const after = around.after.map((next) => atoms.mask(withoutMarks(next)));
  const own = mergeLimits(
    { condition: hedgeIn(masked, clauses) },
    readExceptions([...remarksIn(masked, clauses), ...asides, ...after], atoms),
  );
  const shared = mergeLimits(
    own,
    headingLimits(headings, atoms),
    readTail(fronted, atoms),
    labelLimits(masked, clauses, atoms),
  );
  const topic = [...around.leadIns.slice(-2), around.earlier, atoms.unmask(masked), ...around.after]
    .filter(Boolean)
    .join(" ");
  return { ...parsed, masked, atoms, around, after, topic, reservation: own.condition, shared };
}
