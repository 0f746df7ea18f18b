import * as z from "zod/mini";
import type { ConfigLayer } from "../config/load.ts";
import { mendValues } from "../config/mend.ts";
import { expectation } from "../config/parse.ts";
import { severitySchema } from "../config/rules.ts";
import { UserError } from "../platform/errors.ts";
import { asArray, asObject } from "../platform/json.ts";
import { nearest } from "../platform/nearest.ts";
import type { CheckKind } from "../rules/check.ts";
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

/** Names the place of a key within one check, for an error: `config.yml:12`. */
export type Locate = (keys: PropertyKey[]) => string;

/** Of "one or a list", the fault in the form that the writer chose. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== "invalid_union") return issue;
  const isOtherForm = ({ code, path }: z.core.$ZodIssue): boolean =>
    path.length === 0 && (code === "invalid_type" || code === "invalid_value");
  const faults = issue.errors.flatMap((errors) => errors.slice(0, 1));
  const fault = faults.find((each) => !isOtherForm(each)) ?? faults[0];
  return fault ? innermost({ ...fault, path: [...issue.path, ...fault.path] }) : issue;
}

/** Throws a UserError that names the place and the cause. */
export function parseCheckPart<T>(schema: z.ZodMiniType<T>, value: unknown, locate: Locate): T {
  mendValues(schema, value);
  const { data, error } = schema.safeParse(value);
  if (!error?.issues[0]) return data as T;
  const issue = innermost(error.issues[0]);
  const unknown = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  const known = schema instanceof z.ZodMiniObject ? Object.keys({ ...schema.shape, ...checkHeading }) : [];
  const hint = issue.path.length === 0 ? unknown[0] && `Did you mean \`${nearest(unknown[0], known)}\`?` : undefined;
  const subject = issue.path.length > 0 ? `\`${issue.path.join(".")}\`` : "this check";
  throw new UserError(`${locate([...issue.path, ...unknown])}: ${subject} ${expectation(issue)}`, hint);
}

export function parseKind(id: string, given: object, locate: Locate): { kind: CheckKind; options: unknown } {
  const kind = KINDS.find((each) => each.id === id);
  if (kind) return { kind, options: parseCheckPart(optionsSchema(kind.id), given, locate) };
  const meant = nearest(
    id,
    KINDS.map((each) => each.id),
  );
  throw new UserError(`${locate([])}: there is no kind \`${id}\``, `Did you mean \`${meant}\`?`);
}

/** The rules under `checks:` in one config file. */
export function handwrittenRules(layer: ConfigLayer, root: string): Rule[] {
  return asArray(layer.values.checks).map((entry, index) => {
    const locate: Locate = (keys) => `${layer.path}:${layer.lineOf(["checks", index, ...keys])}`;
    const { id, kind: kindId, text, fix, severity } = parseCheckPart(z.object(checkHeading), entry, locate);
    const own = Object.entries(asObject(entry)).filter(([key]) => !(key in checkHeading));
    const { kind, options } = parseKind(kindId, Object.fromEntries(own), locate);
    return {
      id,
      text: text ?? kind.explain(options),
      ...homeOf(layer.path, layer.owner, root),
      line: layer.lineOf(["checks", index]),
      severity: severity ?? kind.severity,
      fix: fix ?? kind.fix,
      checks: [{ check: kind.id, options }],
      checkedBy: "ask" in asObject(options) ? "auditor" : "code",
      reason: "written in config",
    };
  });
}
