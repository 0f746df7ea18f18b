// What `report` returns. The field names are part of the command contract.
import type { GuardMode } from "../config/guard-log.ts";
import type { Digest } from "./digest.ts";

export interface Counts {
  applied: number;
  broken: number;
}

export interface Period extends Counts {
  calls: number;
  /** Whether one session holds more than half of the breaks. */
  one_session: boolean;
}

export interface Rate extends Counts {
  sessions: number;
  /** The share broken, with 95% confidence. None where it is too early to say. */
  interval?: [low: number, high: number];
}

/** One wording of a rule. */
export interface Version extends Counts {
  id: string;
  text: string;
  path: string;
  line?: number;
  /** The first day on which a session had it, or else on which a report found it. */
  from: string;
  sessions: number;
  /** False where code cannot check this wording. */
  coded: boolean;
}

/** An edit of a rule or a change of its guard, and whether it helped. */
export interface Change {
  kind: "edit" | "guard";
  day: string;
  /** The wording from then on, as an index of `versions`. */
  version: number;
  /** The new mode, where it changed. */
  guard?: GuardMode;
  /** False where the two sides were measured by different checks. */
  same_check: boolean;
  /** What `applied` counts on both sides. */
  of: "occasions" | "calls";
  verdict: "better" | "worse" | "unclear" | "too-early";
  before: Rate;
  after: Rate;
}

/** `too-few` wherever the counts bear out none of the others. */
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
  found_by: "check" | "auditor";
  /** None once the transcript is gone. */
  quote?: string;
  pruned: boolean;
}

export interface Breakdown extends Counts {
  /** What the chart and the trend set the breaks against. */
  of: Change["of"];
  /** One entry for each of the report's `periods`. */
  by_period: Period[];
  by_compaction: { before: Counts; after: Counts };
  by_model: (Counts & { model: string })[];
  /** Only where exports were merged. */
  by_source?: (Counts & { source: string; sessions: number })[];
  trend: Trend;
}

export interface RuleReport extends Breakdown {
  id: string;
  text: string;
  path: string;
  line?: number;
  /** With `auditor`, an occasion is an audited session, or each break in one. */
  checked_by: "code" | "auditor";
  /** Whether the guard can check it. */
  guardable: boolean;
  /** Whether its words are gone from the files, with none like them in their place. */
  deleted: boolean;
  /** Oldest first. The row itself cites the rule as it stands today. */
  versions: Version[];
  changes: Change[];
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
  until?: string;
  /** The one rule that was asked for. */
  rule?: string;
  /** How many exports were merged. */
  export_count?: number;
  session_count: number;
  /** Those of them whose transcripts are gone. */
  pruned_session_count: number;
  audited_session_count: number;
  call_count: number;
  first_day?: string;
  last_day?: string;
  /** How many sessions' rules are known in each way. */
  rules_from: Record<Digest["basis"], number>;
  period: "day" | "week" | "month";
  /** Each period's first day, oldest first. */
  periods: string[];
  total: Breakdown;
  /** Every rule that code checks or the auditor found broken, most broken first. */
  rules: RuleReport[];
  /** Ids. */
  never_applied: string[];
  failing_tools: { tool: string; calls: number; failed: number }[];
  unused_skills: { name: string; scope: string; tokens: number }[];
  dismissals: Dismissal[];
  not_covered: string[];
  warnings: string[];
}
