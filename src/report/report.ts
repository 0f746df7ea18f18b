// What `report` returns. The field names are part of the command contract.
import type { Digest } from "./digest.ts";

export interface Counts {
  applied: number;
  broken: number;
}

export type Trend = "rising" | "falling" | "steady" | "too-few";

/** One time that a rule was broken. */
export interface Moment {
  /** What `dismiss` takes. */
  key: string;
  /** The call's or the record's id. */
  id: string;
  session_id?: string;
  project?: string;
  transcript: string;
  /** Counts from 1, in `file` or else in the transcript. */
  line: number;
  file?: string;
  time?: string;
  moment: string;
  model: string;
  after_compaction: boolean;
  description: string;
  /** None once the transcript is gone. */
  quote?: string;
  pruned: boolean;
}

export interface Breakdown extends Counts {
  /** One entry for each of the report's `periods`. */
  by_period: (Counts & { calls: number })[];
  by_compaction: { before: Counts; after: Counts };
  by_model: (Counts & { model: string })[];
  trend: Trend;
}

export interface RuleReport extends Breakdown {
  id: string;
  text: string;
  path: string;
  line?: number;
  /** Whether the guard can check it. */
  guardable: boolean;
  /** How many sessions had the rule, and how many broke it. */
  sessions: number;
  sessions_broken: number;
  /** Newest first. */
  moments: Moment[];
}

export interface Dismissal {
  project: string;
  rule_id?: string;
  /** Without it, the whole rule is muted. */
  finding?: string;
  reason: string;
  time: string;
  /** How many breaches it takes out of this report. */
  left_out: number;
}

export interface Report {
  /** None for every project. */
  project?: string;
  since?: string;
  session_count: number;
  /** Those of them whose transcripts are gone. */
  pruned_session_count: number;
  call_count: number;
  first_day?: string;
  last_day?: string;
  /** How many sessions' rules are known in each way. */
  rules_from: Record<Digest["basis"], number>;
  period: "day" | "week" | "month";
  /** Each period's first day, oldest first. */
  periods: string[];
  total: Breakdown;
  /** Every rule that code checks, most broken first. */
  rules: RuleReport[];
  /** Ids. */
  never_applied: string[];
  failing_tools: { tool: string; calls: number; failed: number }[];
  unused_skills: { name: string; scope: string; tokens: number }[];
  dismissals: Dismissal[];
  not_covered: string[];
  warnings: string[];
}
