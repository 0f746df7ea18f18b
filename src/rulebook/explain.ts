import { UserError } from "../platform/errors.ts";
import { asObject } from "../platform/json.ts";
import { nearest } from "../platform/nearest.ts";
import { BUILTINS } from "../rules/builtins.ts";
import { KINDS } from "../rules/kinds.ts";
import { presetRule } from "./builtin-rules.ts";
import type { CheckUse, Rule, Rulebook } from "./rule.ts";

function explainUse({ check, options, condition }: CheckUse): string {
  const builtin = BUILTINS.find(({ id }) => id === check);
  const { actions } = asObject(options);
  const what =
    KINDS.find(({ id }) => id === check)?.explain(options) ??
    `the built-in ${check}${Array.isArray(actions) ? ` (${actions.join(", ")})` : ""}`;
  if (condition) return `auditor, with leads from code: ${what}; left to judge: "${condition}"`;
  return builtin?.decidedBy === "auditor" ? `auditor, with leads from ${what}` : `code: ${what}`;
}

/** Who checks a rule and how, one line for each of its checks. */
export function howChecked({ checks }: Rule): string[] {
  return checks.length > 0 ? checks.map(explainUse) : ["auditor"];
}

/** The rule with this id or with the only id that starts so. A built-in that is off is found too. */
export function findRule({ rules, off }: Rulebook, id: string): Rule {
  const dormant = BUILTINS.map((builtin) =>
    presetRule(builtin, `off: ${off.find((each) => each.id === builtin.id)?.reason ?? "only the auditor uses it"}`),
  );
  const starting = rules.filter((rule) => rule.id.startsWith(id));
  const found =
    [...rules, ...dormant].find((rule) => rule.id === id) ?? (starting.length === 1 ? starting[0] : undefined);
  if (found) return found;
  const silenced = off.find((each) => each.id === id);
  if (silenced) throw new UserError(`The rule ${id} is off (${silenced.reason})`);
  const meant =
    starting[0]?.id ??
    nearest(
      id,
      [...rules, ...dormant].map((rule) => rule.id),
    );
  throw new UserError(`There is no rule ${id}`, `Did you mean ${meant}? \`session-audit rules\` lists them`);
}
