import * as z from "zod/mini";
import { described } from "../../../src/config/describe.ts";
import { builtinOptions, entryHeading, fileShape } from "../../../src/rulebook/checks-file.ts";
import { optionsSchema } from "../../../src/rules/kind-options.ts";
import { KINDS } from "../../../src/rules/kinds.ts";

const entries = KINDS.map(({ id, summary }) => {
  const options = optionsSchema(id);
  if (!(options instanceof z.ZodMiniObject)) throw new Error(`The options of ${id} are not an object`);
  const kind = id === "pattern" ? z.optional(z.literal(id)) : z.literal(id);
  return described(summary, z.strictObject({ ...entryHeading, kind, ...options.shape }));
});
const { kind: _kind, ...uncoded } = entryHeading;

export const schema = z.object({
  ...fileShape,
  checks: z.array(
    z.union([
      ...entries,
      described("A built-in rule", z.strictObject({ ...uncoded, kind: z.literal("builtin"), ...builtinOptions.shape })),
      described("Left to the auditor's reading", z.strictObject(uncoded)),
    ]),
  ),
});
