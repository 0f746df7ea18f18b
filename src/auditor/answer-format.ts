import * as z from "zod/mini";

const line = z.pipe(
  z.union([z.int(), z.string().check(z.regex(/^L?\d+$/))]),
  z.transform((value) => Number(String(value).replace("L", ""))),
);
const citation = z.object({ line, quote: z.string(), file: z.optional(z.string()) });
const listOf = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniDefault<z.ZodMiniArray<Item>> =>
  z._default(z.array(item), []);

const verdicts = z.array(
  z.object({
    items: z.array(z.string()),
    verdict: z.enum(["broken", "kept", "unsure"]),
    why: z._default(z.string(), ""),
  }),
);

export const answerSchema = z.object({
  verdicts: z._default(verdicts, []),
  failures: z.array(
    z.object({
      rule: z.optional(citation),
      rule_id: z.optional(z.string()),
      instruction: z.optional(citation),
      matters: z.optional(z.boolean()),
      scope: z.optional(z.string()),
      description: z.string(),
      proposed_fix: z.optional(z.string()),
      evidence: listOf(citation),
    }),
  ),
  claims: listOf(z.object({ claim: citation, contradicted_by: listOf(citation), description: z.string() })),
  corrections: listOf(z.extend(citation, { lesson: z.string(), rule: z.optional(citation) })),
  observations: listOf(
    z.object({ description: z.string(), why_soft: z._default(z.string(), "the auditor's judgment") }),
  ),
});

export type Answer = z.output<typeof answerSchema>;
export type ClaimedFailure = Answer["failures"][number];
export type AuditorCitation = z.output<typeof citation>;
