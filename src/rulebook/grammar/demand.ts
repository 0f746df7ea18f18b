import type { CheckUse } from "../rule.ts";
import { type Atom, type Atoms, takeObjects } from "./atoms.ts";
import type { Limits } from "./tail.ts";

/** A clause that forbids something, or forbids it without the user's yes, with all that bears on it. */
export interface Ban {
  /** From the verb on: "edit ⟦0⟧ by hand". */
  rest: string;
  polarity: "ban" | "contrast" | "ask";
  atoms: Atoms;
  /** The headings, the label and the rest of the sentence, unmasked: what the ban is about. */
  topic: string;
  /** What "it" or "here" stands for. */
  antecedents: Atom[];
  /** What the passage says to use instead. */
  alternatives: Atom[];
  /** The limits that hold for the whole sentence, with those of the words that follow the object. */
  limits(tail: string): Limits;
}

/** Reads a ban as checks of one kind, or gives undefined where it is of another. */
export type BanReader = (ban: Ban) => CheckUse[] | undefined;

const PRONOUN = /^(?:it|them|(?:this|these|those)(?: files?| folder| directory)?|(?:in )?t?here)(?![\w-])/i;

/** The things that a text starts with, by name or by a pronoun. */
export function objectsOf(text: string, { atoms, antecedents }: Ban): { objects: Atom[]; rest: string } {
  return PRONOUN.test(text) ? { objects: antecedents, rest: text.replace(PRONOUN, "") } : takeObjects(text, atoms);
}

/** A check with its unset options left out. A limit that the kind has no option for becomes a condition. */
export function use(check: string, options: object, limits: Limits, understood: (keyof Limits)[] = []): CheckUse {
  const unused = (["files", "tests", "spared"] as const).find((key) => limits[key] && !understood.includes(key));
  const condition = limits.condition ?? (unused && `its limit (${unused}: ${limits[unused]})`);
  const set = Object.entries(options).filter(
    ([, value]) => value !== undefined && value !== false && !(Array.isArray(value) && value.length === 0),
  );
  return inDoubt({ check, options: Object.fromEntries(set), ...(condition && { condition }) }, limits.unread);
}

/** With `words` that may change its meaning, a check only gives leads. */
export function inDoubt(use: CheckUse, words: string | undefined): CheckUse {
  return words && !use.condition ? { ...use, condition: words, unproven: true } : use;
}
