import * as z from "zod/mini";
import { described, setting } from "../../../src/config/describe.ts";
import { configSchema } from "../../../src/config/schema.ts";
import { checkHeading } from "../../../src/rulebook/handwritten.ts";
import { optionsSchema } from "../../../src/rules/kind-options.ts";
import { KINDS } from "../../../src/rules/kinds.ts";

// The config's own schema lies in a layer below the kinds of check, so the two meet here.
const checks = KINDS.map(({ id, summary }) => {
  const options = optionsSchema(id);
  if (!(options instanceof z.ZodMiniObject)) throw new Error(`The options of ${id} are not an object`);
  return described(summary, z.strictObject({ ...checkHeading, kind: z.literal(id), ...options.shape }));
});

export const schema = z.extend(configSchema, {
  checks: setting("Checks written by hand", z.array(z.union(checks)), []),
});
