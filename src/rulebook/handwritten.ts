import * as z from "zod/mini";
import type { ConfigLayer } from "../config/load.ts";
import { mendValues } from "../config/mend.ts";
import { expectation } from "../config/parse.ts";
import { severitySchema } from "../config/rules.ts";
import { UserError } from "../platform/errors.ts";
import { asArray, asObject } from "../platform/json.ts";
import { nearest } from "../platform/nearest.ts";
import { optionsSchema } from "../rules/kind-options.ts";
import { KINDS } from "../rules/kinds.ts";
import { homeOf } from "./homes.ts";
import type { Rule } from "./rule.ts";

/** What every hand-written check has, beside the options of its kind. */
export const checkHeading = {
  id: z.string().check(z.regex(/^[\w][\w.-]*$/, "must be one word of letters, digits and dashes")),
  kind: z.string(),
  text: z.optional(z.string()),
  fix: z.optional(z.string()),
  severity: z.optional(severitySchema),
};

/** The rules under `checks:` in one config file. */
export function handwrittenRules(layer: ConfigLayer, root: string): Rule[] {
  return asArray(layer.values.checks).map((entry, index) => {
    const parse = <T>(schema: z.ZodMiniType<T>, value: unknown): T => {
      mendValues(schema, value);
      const { data, error } = schema.safeParse(value);
      const [issue] = error?.issues ?? [];
      if (!issue) return data as T;
      const unknown = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
      const known = schema instanceof z.ZodMiniObject ? Object.keys({ ...schema.shape, ...checkHeading }) : [];
      const where = `${layer.path}:${layer.lineOf(["checks", index, ...issue.path, ...unknown])}`;
      const hint = unknown[0] && `Did you mean \`${nearest(unknown[0], known)}\`?`;
      throw new UserError(
        `${where}: ${issue.path.length > 0 ? `\`${issue.path.join(".")}\`` : "this check"} ${expectation(issue)}`,
        hint,
      );
    };
    const { id, kind: kindId, text, fix, severity } = parse(z.object(checkHeading), entry);
    const line = layer.lineOf(["checks", index]);
    const kind = KINDS.find((each) => each.id === kindId);
    if (!kind) {
      const meant = nearest(
        kindId,
        KINDS.map((each) => each.id),
      );
      throw new UserError(`${layer.path}:${line}: there is no kind \`${kindId}\``, `Did you mean \`${meant}\`?`);
    }
    const own = Object.entries(asObject(entry)).filter(([key]) => !(key in checkHeading));
    const options = parse(optionsSchema(kind.id), Object.fromEntries(own));
    return {
      id,
      text: text ?? kind.explain(options),
      ...homeOf(layer.path, layer.owner, root),
      line,
      severity: severity ?? kind.severity,
      fix: fix ?? kind.fix,
      checks: [{ check: kind.id, options }],
      checkedBy: "code",
      reason: "written in config",
    };
  });
}
