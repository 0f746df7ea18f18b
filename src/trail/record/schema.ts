import * as z from "zod/mini";
import { described, optionalSetting as field } from "../../config/describe.ts";
import { timeOf } from "../../platform/time.ts";

const text = z.string();
const texts = z.array(text);
const time = text.check(z.refine((value) => !Number.isNaN(timeOf(value)), "expected a time like 2026-02-03T14:30:00Z"));

/** Where it stood in the transcript, which may be gone by now. */
const place = { id: text, turn: z.number(), line: z.number(), time: z.optional(time) };

const judgement = z.union([
  text,
  z.looseObject({
    verdict: described("`approve` or `veto`", text),
    reason: z.optional(text),
    agent_id: field("The sub-agent that gave it", text),
  }),
]);

const iteration = z.looseObject({
  iteration: z.optional(z.number()),
  all_critics: field("The verdict of every critic that has none of its own here", judgement),
  code_critic: z.optional(judgement),
  security_critic: z.optional(judgement),
  domain_critic: z.optional(judgement),
});

const request = z.looseObject({ ...place, text, reply: field("The agent's last words in that turn", text) });

const change = z.looseObject({
  ...place,
  file: text,
  operation: text,
  reason: field("What the agent said just before the change", text),
  wrote: field("A short hash of each line that it added, with spaces between", text),
});

const commit = z.looseObject({
  sha: z.optional(text),
  subject: z.optional(text),
  branch: z.optional(text),
  time: z.optional(time),
  turn: z.optional(z.number()),
});

const audit = z.looseObject({
  verdict: text,
  findings: z.array(
    z.looseObject({ rule_id: text, destination: text, ref: z.optional(text), location: z.optional(text) }),
  ),
});

/** Fields that we do not know are kept, since other tools write these files too. */
export const recordSchema = z.looseObject({
  v: field("The version of this format", z.literal(1)),
  session_id: text.check(z.minLength(1)),
  timestamp: described("When the session last did something. UTC where it names no zone", time),
  started_at: z.optional(time),
  user: z.optional(text),
  branch: z.optional(text),
  operation: field("`coherence-check` where critics ran, else `session`", text),
  scope: field("What was to be changed", z.looseObject({ files: z.optional(texts), operation: z.optional(text) })),
  plan: z.optional(z.looseObject({ acceptance_criteria: z.optional(texts), critics: z.optional(texts) })),
  iterations: field("One entry for each round of review. Any key NAME_critic holds a verdict", z.array(iteration)),
  final_status: field("`approved`, `vetoed` or `incomplete`", text),
  cost: z.optional(
    z.looseObject({
      tokens: field("Input, output and cache writes", z.number()),
      cache_read_tokens: z.optional(z.number()),
      overhead_pct: field("The critics' tokens as a percentage of all others", z.number()),
    }),
  ),
  files_changed: field("From the project's root", texts),
  requests: field("What the user asked", z.array(request)),
  changes: z.optional(z.array(change)),
  commits: z.optional(z.array(commit)),
  depends_on: field("The sessions that this one is known to rest on", texts),
  audit: field("The session audit's verdict, and where each finding went", audit),
});

export type TrailRecord = z.output<typeof recordSchema>;
export type Iteration = z.output<typeof iteration>;
export type Request = z.output<typeof request>;
export type Change = z.output<typeof change>;
export type Commit = z.output<typeof commit>;
export type AuditNote = z.output<typeof audit>;
