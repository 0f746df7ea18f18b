import type { Severity } from "../rules/check.ts";

type Scope = "configurator" | "project";

/** One check with its options filled in. */
export interface CheckUse {
  /** A built-in rule's id, or a kind's. */
  check: string;
  options: unknown;
  /** A condition that code cannot settle. With one, the check only gives leads. */
  condition?: string;
  /** The condition is only that the grammar is unsure of its reading. A user who guards the rule vouches for it. */
  unproven?: boolean;
}

/** The files that a rule is limited to. */
export interface Binding {
  /** From the project's root; "" is the whole project. */
  folder: string;
  globs?: string[];
}

export interface Part {
  id: string;
  /** The names by which a breach is known to be this part's. */
  terms: string[];
  muted?: boolean;
}

/** A rule in force. Plain JSON. */
export interface Rule {
  id: string;
  /** Its own words. */
  text: string;
  /** The heading or lead-in that it stands under, and what its passage goes on to say. */
  context?: string;
  path: string;
  line?: number;
  /** Other lines that state the same obligation, as they stood when it was compiled. */
  also?: { file: string; line: number; quote: string }[];
  /** The ids that its sentences have without a compile. */
  aliases?: string[];
  /** The narrower rules, such as a table's rows, that its check has taken in. */
  parts?: Part[];
  scope: Scope;
  scopeBasis: string;
  severity: Severity;
  fix: string;
  checks: CheckUse[];
  checkedBy: "code" | "auditor";
  /** Why it is on. */
  reason: string;
  binding?: Binding;
}

export interface Rulebook {
  rules: Rule[];
  /** Rules that nobody asked for, whose breaches are only observations. */
  observed: Rule[];
  off: { id: string; reason: string }[];
  warnings: string[];
  /** The checks that a fault in checks.yml keeps from running, a sentence each. They are among the warnings too. */
  unusable?: string[];
  /** Set where a model has not read the instruction files at all, or not as they are now. */
  compileDue?: "missing" | "stale";
  /** The session had a passage that is gone from today's files and checks. */
  superseded?: boolean;
}

export interface InstructionFile {
  /** For display: from the project's root where it is inside, with `~` for the home folder. */
  path: string;
  text: string;
  /** The file as it is now, where `text` is a transcript's record of it. */
  onDisk?: string;
  scope: Scope;
  scopeBasis: string;
  binding?: Binding;
}
