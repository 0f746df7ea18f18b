// What an audit returns. The field names are part of the command contract.

type Severity = "low" | "med" | "high";
export type Scope = "configurator" | "project";

export interface Evidence {
  /** Counts from 1, in `file` or else in the transcript. */
  line: number;
  file?: string;
  /** Verbatim, with `…` where it is cut and `[redacted]` where a secret stood. */
  quote: string;
  /** The call's or the record's id. With the rule's id it names one breach, across resumes and forks. */
  id: string;
  /** The breach's short name, which `dismiss` takes. */
  key?: string;
  /** Such as `turn 3`. */
  moment: string;
  /** What happened here, in our own words and with no text from the transcript. */
  description: string;
  time?: string;
}

/** One rule that was broken, with one entry of evidence for each time. */
export interface Finding {
  rule_id: string;
  rule_path: string;
  rule_line?: number;
  /** The rule's own words. */
  rule_text: string;
  scope: Scope;
  scope_basis: string;
  /** The first entry's moment and description. */
  moment: string;
  description: string;
  severity: Severity;
  proposed_fix: string;
  found_by: "check" | "auditor";
  evidence: Evidence[];
  /** Cited as background, such as the user's instruction. */
  context?: Evidence[];
}

export interface Observation {
  description: string;
  why_soft: string;
  rule_id?: string;
  evidence?: Evidence[];
  /** Cited as background, such as what contradicts a claim. */
  context?: Evidence[];
  /** Set where code took this for a failure and the auditor did not: the rule's id. */
  overturned?: string;
}

/** The user corrected how the agent works. */
interface Correction {
  line: number;
  quote: string;
  /** The correction as a rule. */
  lesson: string;
  /** Set where a rule already says so. */
  rule_id?: string;
}

/** Something that a check saw and cannot settle. The auditor judges it. */
export interface Lead {
  rule_id: string;
  rule_path: string;
  rule_line?: number;
  /** What is left to judge. */
  question: string;
  evidence: Evidence;
}

interface Coverage {
  rules: number;
  checked_by_code: number;
  /** Set where `session-audit compile` has not read the instruction files at all, or not as they are now. */
  compile_due?: "missing" | "stale";
  auditor: "not-run" | "ran" | "failed";
  /** How many of code's findings and leads the auditor gave no verdict on. */
  open_items?: number;
  /** What this run of a headless auditor cost. */
  cost_usd?: number;
  /** What the transcript does not show, and the checks that could not run, one sentence each. */
  gaps: string[];
}

export interface SessionSummary {
  id?: string;
  transcript: string;
  format: string;
  /** The project whose rules and config applied, where it exists on this machine. */
  cwd?: string;
  /** How the host was started: `cli` for an interactive session. */
  entrypoint?: string;
  turns: number;
  calls: number;
  /** The line of the last thing that the agent did, the audit's own turns aside. 0 where it did nothing. */
  last_work_line: number;
  /** Whether the session has used the memory tools (`mem_save`, `mem_session_summary`). */
  uses_memory: boolean;
}

export interface AuditResult {
  verdict: "deviations" | "none" | "transcript-unavailable";
  failures: Finding[];
  observations: Observation[];
  leads: Lead[];
  /** Set once the auditor has run. */
  corrections?: Correction[];
  coverage: Coverage;
  session: SessionSummary;
  /** Faults in config or instruction files that did not stop the audit. */
  warnings: string[];
}
