// What `advise` returns. The field names are part of the command contract.

/** Most pressing first. */
export const KINDS = [
  "recompile",
  "not-working",
  "guard",
  "exception",
  "drop",
  "new-rule",
  "conflict",
  "stale",
  "move-to-paths",
  "move-to-skill",
  "vague",
  "repeat",
] as const;

/** Lines `first` to `last` of a file give way to `lines`. With `last` before `first`, they are put in. */
export interface Edit {
  path: string;
  first: number;
  last: number;
  lines: string[];
}

export interface Proposal {
  kind: (typeof KINDS)[number];
  /** The instruction that it is about. */
  path: string;
  line?: number;
  rule_id?: string;
  /** What to change, in a sentence. */
  text: string;
  evidence: string[];
  command?: string;
  edits?: Edit[];
  /** Ranks it among those of its kind. */
  weight: number;
}

export interface Item extends Omit<Proposal, "edits" | "weight"> {
  /** What `--patch` takes. It does not depend on the item's rank. */
  id: string;
  /** A unified diff, from the project's root. */
  patch?: string;
}

/** What one adviser found, and what it has too little evidence for. */
export interface Opinion {
  proposals: Proposal[];
  unsure?: string[];
}

export interface Advice {
  project: string;
  session_count: number;
  export_count?: number;
  advice: Item[];
  /** How many lesser items are left off the list. */
  left_out: number;
  too_little_evidence: string[];
  warnings: string[];
}
