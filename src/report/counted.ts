// Sessions as plain counts. A report is added up from these, whether they come from transcripts or from exports.
import type { GuardMode } from "../config/guard-log.ts";
import { memoized } from "../platform/memoized.ts";
import type { Digest } from "./digest.ts";
import type { Counts, Moment } from "./report.ts";

/** A rule as a session had it. */
export type HeldRule = Digest["rules"][number] & { guard?: GuardMode };

export interface RuleCounts extends Counts {
  rule: HeldRule;
  moments?: Moment[];
}

/** One stretch of work, less what was dismissed. */
export interface CountedWork {
  /** The same in every copy and fork of its session. */
  key: number;
  day: string;
  model: string;
  compacted: boolean;
  leads: number;
  tools: { tool: string; calls: number; failed: number }[];
  rules: RuleCounts[];
}

export interface CountedSession extends Pick<Digest, "basis" | "uncoded" | "gaps"> {
  /** The same in every copy of the session. */
  key: number;
  /** In seconds; 0 where the transcript has no times. */
  started: number;
  /** The days on which it worked, if only to repeat its parent. */
  days: string[];
  pruned: boolean;
  /** Its sentences' marks, where the auditor has read it. */
  audited?: string[];
  /** Sessions with the same rules share one list. */
  rules: HeldRule[];
  works: CountedWork[];
  /** The export that it came from. */
  source?: string;
}

/** A project's rules as a report found them. */
export interface RulesToday {
  /** In seconds. */
  time: number;
  standing: HeldRule[];
  /** Those that its sessions had, and whose words are gone. */
  gone: HeldRule[];
  /** The ids that a comment or config turns off. */
  off?: string[];
}

/** Days in UTC, both included. */
export interface Window {
  since?: string;
  until?: string;
}

export function isWithin({ since, until }: Window, day: string): boolean {
  return day === "" ? !since && !until : day >= (since ?? day) && day <= (until ?? day);
}

export const callsIn = ({ tools }: CountedWork): number => tools.reduce((sum, { calls }) => sum + calls, 0);

/** Gives equal rules one identity, and equal lists too, so that thousands of sessions hold one copy. */
export function listSharer<T>(): (list: T[]) => T[] {
  const entry = memoized((json: string): T => JSON.parse(json));
  const whole = memoized((lines: string) => (lines ? lines.split("\n").map(entry) : []));
  return (list) => whole(list.map((each) => JSON.stringify(each)).join("\n"));
}
