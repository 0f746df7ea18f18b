// What a report keeps of one session. It is stored, and outlives the transcript.
import * as z from "zod/mini";

const counts = z.record(z.string(), z.number());

const breachSchema = z.object({
  rule: z.string(),
  /** The call's or the record's id. */
  id: z.string(),
  line: z.number(),
  file: z.optional(z.string()),
  time: z.optional(z.string()),
  moment: z.string(),
  description: z.string(),
  /** Not kept once the transcript is gone. */
  quote: z.optional(z.string()),
  /** Never stored: the auditor's verdicts are kept apart. */
  found_by: z.optional(z.literal("auditor")),
});

/** Work within one turn and one day, by one model. A fork repeats its parent's stretches under the same ids. */
const stretchSchema = z.object({
  id: z.string(),
  /** Where it begins, for the main agent's. */
  line: z.optional(z.number()),
  /** In UTC; empty where the transcript has no times. */
  day: z.string(),
  model: z.string(),
  compacted: z.boolean(),
  /** By rule. */
  applied: counts,
  breaches: z.array(breachSchema),
  /** Doubted sightings, which are never breaches. */
  leads: z.array(z.object({ rule: z.string(), id: z.string(), time: z.optional(z.string()) })),
  /** By tool. */
  calls: counts,
  failures: counts,
  /** The skills, agents and commands that were used. */
  used: z.array(z.string()),
});

export const ruleSchema = z.object({
  id: z.string(),
  text: z.string(),
  path: z.string(),
  line: z.optional(z.number()),
  /** False where its checks only give leads. */
  coded: z.boolean(),
  guardable: z.boolean(),
  /** What its breaks are a share of, where its checks say. */
  measure: z.optional(z.enum(["occasions", "calls"])),
  /** A hash of what it checks. */
  checks: z.optional(z.string()),
  /** It is the user's own, not the project's. */
  personal: z.optional(z.boolean()),
  /** These are today's words, since nothing shows the session's. */
  assumed: z.optional(z.boolean()),
  /** It was gone from the files before the session ended. */
  dropped: z.optional(z.boolean()),
  /** The auditor found it broken. `everywhere` is for a rule of which no digest can tell whether a session had it. */
  judged: z.optional(z.enum(["where-held", "everywhere"])),
});

export const digestSchema = z.object({
  v: z.literal(1),
  transcript: z.string(),
  /** The sizes and times of the session's files when they were read. */
  stamp: z.string(),
  id: z.optional(z.string()),
  format: z.string(),
  /** Where the session began, and the root of that project. */
  folder: z.optional(z.string()),
  project: z.optional(z.string()),
  /** The folder whose rules and config applied. */
  cwd: z.optional(z.string()),
  started: z.optional(z.string()),
  /** How its rules are known. */
  basis: z.enum(["recorded", "git", "today", "given"]),
  rules: z.array(ruleSchema),
  /** How many more rules it had, which only the auditor can judge. */
  uncoded: z.number(),
  /** See `sentenceMarks`. */
  sentences: z.optional(z.array(z.string())),
  /** By kind. */
  gaps: counts,
  stretches: z.array(stretchSchema),
});

export type Digest = z.output<typeof digestSchema>;
export type Stretch = z.output<typeof stretchSchema>;
export type Breach = z.output<typeof breachSchema>;

/** Names come from transcripts, so one may be `constructor`. */
export function countOf(counted: Record<string, number>, name: string): number {
  return Object.hasOwn(counted, name) ? (counted[name] ?? 0) : 0;
}

export function addOne(counted: Record<string, number>, name: string): void {
  counted[name] = countOf(counted, name) + 1;
}
