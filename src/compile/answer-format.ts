import * as z from "zod/mini";
import { severitySchema } from "../config/rules.ts";
import { citationSchema, noteSchema } from "../rulebook/checks-file.ts";

const steps = z._default(z.array(z.string()), []);
const ids = z._default(z.array(z.string()), []);

export const obligationSchema = z.extend(citationSchema, {
  text: z.string(),
  also: z._default(z.array(citationSchema), []),
  /** The options of a pattern, or `builtin` with its name. The checks file's own parser judges them. */
  check: z.optional(z.record(z.string(), z.unknown())),
  breaks: steps,
  keeps: steps,
  severity: z.optional(severitySchema),
  fix: z.optional(z.string()),
  replaces: z.optional(z.string()),
});

const answerWith = <Each extends z.ZodMiniType, Remark extends z.ZodMiniType>(
  obligation: Each,
  note: Remark,
): z.ZodMiniObject<{
  obligations: z.ZodMiniArray<Each>;
  keep: typeof ids;
  drop: typeof ids;
  notes: z.ZodMiniDefault<z.ZodMiniArray<Remark>>;
}> => z.object({ obligations: z.array(obligation), keep: ids, drop: ids, notes: z._default(z.array(note), []) });

/** What a model is held to. */
export const compileAnswerSchema = answerWith(obligationSchema, noteSchema);

/** What is taken: one malformed item costs only itself. */
export const looseAnswerSchema = answerWith(z.unknown(), z.unknown());

export type Obligation = z.output<typeof obligationSchema>;
export type CompileAnswer = z.output<typeof looseAnswerSchema>;
