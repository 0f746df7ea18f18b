// An export: the project's rules, and otherwise numbers. A number stands for an entry of one of the file's lists.
import * as z from "zod/mini";
import { guardModeSchema } from "../../config/rules.ts";
import { parseSpan } from "../../platform/dates.ts";
import { UserError } from "../../platform/errors.ts";
import { readNamedText } from "../../platform/files.ts";
import { asObject, parseJson } from "../../platform/json.ts";
import { digestSchema, ruleSchema } from "../digest.ts";

export const EXPORT_KIND = "session-audit counts";
const MAX_EXPORT_BYTES = 256 * 1024 * 1024;

/** `tools` holds a tool, its calls and its failures, and so on; `rules`, a rule, its occasions and its breaks. */
export type WorkRow = [
  key: number,
  day: number,
  model: number,
  compacted: number,
  leads: number,
  tools: number[],
  rules: number[],
];

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;
const isTriples = (value: unknown): boolean => Array.isArray(value) && value.length % 3 === 0 && value.every(isCount);
// There are millions of rows, which a schema for each number would take minutes to check.
const isWorkRow = (row: unknown): boolean =>
  Array.isArray(row) && row.length === 7 && row.every((cell, at) => (at < 5 ? isCount(cell) : isTriples(cell)));

const count = z.custom<number>(isCount);
const seconds = z.int().check(z.minimum(0), z.maximum(Date.UTC(3000) / 1000));
const day = z
  .string()
  .check(z.refine((text) => text === "" || (/^2\d{3}-\d\d-\d\d$/.test(text) && parseSpan(text, 0))));

const exportSchema = z.object({
  v: z.literal(1),
  kind: z.literal(EXPORT_KIND),
  exported: z.iso.datetime(),
  name: z.optional(z.string()),
  rules: z.array(z.extend(ruleSchema, { guard: z.optional(guardModeSchema) })),
  /** The sets of rules that sessions had. */
  lists: z.array(z.array(count)),
  todays: z.array(z.object({ standing: z.array(count), gone: z.array(count) })),
  days: z.array(day),
  models: z.array(z.string()),
  tools: z.array(z.string()),
  sessions: z.array(
    z.object({
      key: count,
      started: seconds,
      days: z.array(count),
      list: count,
      basis: digestSchema.shape.basis,
      pruned: z.boolean(),
      /** Short hashes of the project's sentences that an audited session had. */
      audited: z.optional(z.string()),
      uncoded: count,
      gaps: z.record(z.string(), count),
      works: z.array(z.custom<WorkRow>(isWorkRow)),
    }),
  ),
});

export type Export = z.output<typeof exportSchema>;

export function damaged(path: string, where: string): UserError {
  return new UserError(`The export ${path} is damaged: ${where}`, "Export it again, or leave it out");
}

export function readExport(path: string): Export {
  const text = readNamedText(path, MAX_EXPORT_BYTES);
  const fields = asObject(parseJson(text));
  if (fields.kind !== EXPORT_KIND) {
    if (text.includes(`"${EXPORT_KIND}"`)) throw damaged(path, "it is cut short, or is no longer one JSON value");
    throw new UserError(`${path} is not an export`, "`session-audit report --export FILE` writes one");
  }
  if (Number(fields.v) > 1) throw new UserError(`${path} is from a newer session-audit`, "Update the plugin");
  const { data, error } = exportSchema.safeParse(fields);
  if (!data) throw damaged(path, `${error?.issues[0]?.path.join(".")} is not as it was written`);
  return data;
}
