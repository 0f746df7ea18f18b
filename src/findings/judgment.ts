// What the auditor decided, kept so that nothing is judged twice. Only a correction holds words of the transcript.
import * as z from "zod/mini";
import { statePath } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { type Format, peekStored, readAllStored, updateStored } from "../platform/store.ts";
import { spotSchema } from "./spots.ts";

const accusationSchema = z.object({
  rule: z.object({
    id: z.string(),
    text: z.string(),
    path: z.string(),
    line: z.optional(z.int()),
    scope: z.enum(["configurator", "project"]),
    scopeBasis: z.string(),
    severity: z.enum(["low", "med", "high"]),
    fix: z.string(),
  }),
  description: z.string(),
  evidence: z.array(spotSchema),
  /** The user's instruction, or what contradicts a claim. */
  context: z.array(spotSchema),
});

const correctionSchema = z.object({
  at: z.omit(spotSchema, { spans: true }),
  /** The user's words, redacted. */
  quote: z.string(),
  /** The correction as a rule, in the auditor's words. */
  lesson: z.string(),
  /** Set where a rule already says so. */
  rule: z.optional(z.object({ id: z.string(), path: z.string(), line: z.optional(z.int()) })),
});

const judgmentSchema = z.object({
  /** By the key of a finding or a lead. */
  verdicts: z.record(
    z.string(),
    z.object({ rule: z.string(), verdict: z.enum(["broken", "kept", "unsure"]), why: z.string() }),
  ),
  /** The keys that the auditor was shown, with a verdict or not. */
  asked: z.array(z.string()),
  /** The id of the last step of each stretch that it has read. */
  through: z.array(z.string()),
  accusations: z.array(accusationSchema),
  corrections: z.array(correctionSchema),
  remarks: z.array(z.object({ description: z.string(), why_soft: z.string() })),
});

const keptSchema = z.extend(judgmentSchema, {
  /** The project, and the flags that chose other rules than its own. */
  cwd: z.optional(z.string()),
  variant: z.string(),
  /** A session and its forks share one file. */
  sessions: z.array(z.object({ id: z.optional(z.string()), transcript: z.string(), time: z.string() })),
});

export type Accusation = z.output<typeof accusationSchema>;
export type Correction = z.output<typeof correctionSchema>;
export type Judgment = z.output<typeof judgmentSchema>;
export type KeptJudgment = z.output<typeof keptSchema>;

/** Whose judgment it is: `origin` names the session's first message, which its forks have too. */
export interface Docket {
  origin: string;
  variant: string;
}

const JUDGMENT: Format<KeptJudgment> = { holds: "the auditor's verdicts", parser: keptSchema };

const pathOf = ({ origin, variant }: Docket): string => statePath("verdicts", `${shortHash(origin + variant)}.json`);

export function noJudgment(): Judgment {
  return { verdicts: {}, asked: [], through: [], accusations: [], corrections: [], remarks: [] };
}

const distinct = <Item>(items: Item[], nameOf: (item: Item) => string = JSON.stringify): Item[] => [
  ...new Map(items.map((item) => [nameOf(item), item])).values(),
];

export function joinJudgments(earlier: Judgment, later: Judgment): Judgment {
  return {
    verdicts: { ...earlier.verdicts, ...later.verdicts },
    asked: distinct([...earlier.asked, ...later.asked]),
    through: distinct([...earlier.through, ...later.through]),
    accusations: distinct([...earlier.accusations, ...later.accusations]),
    corrections: distinct([...earlier.corrections, ...later.corrections], ({ at }) => at.id),
    remarks: distinct([...earlier.remarks, ...later.remarks]),
  };
}

export function readJudgment(docket: Docket): KeptJudgment | undefined {
  return peekStored(pathOf(docket), JUDGMENT);
}

export function readAllJudgments(): KeptJudgment[] {
  return readAllStored(statePath("verdicts"), JUDGMENT);
}

export function keepJudgment(
  docket: Docket,
  { id, transcript, cwd }: { id?: string; transcript: string; cwd?: string },
  judgment: Judgment,
): Promise<void> {
  return updateStored(pathOf(docket), JUDGMENT, (kept) => ({
    ...joinJudgments(kept ?? noJudgment(), judgment),
    cwd,
    variant: docket.variant,
    sessions: distinct(
      [...(kept?.sessions ?? []), { id, transcript, time: new Date().toISOString() }],
      (each) => each.transcript,
    ),
  }));
}
