import type { BuiltinRule } from "../rules/check.ts";
import type { Rule } from "./rule.ts";

/** A built-in as a rule that config or a flag turned on. */
export function presetRule(builtin: BuiltinRule, reason: string, scope: Rule["scope"] = "configurator"): Rule {
  return {
    id: builtin.id,
    text: builtin.summary,
    path: builtin.source,
    scope,
    scopeBasis:
      scope === "project"
        ? "the project's config turns the rule on"
        : "a built-in rule belongs to the user's own setup",
    severity: builtin.severity,
    fix: builtin.fix,
    checks: [{ check: builtin.id, options: {} }],
    checkedBy: builtin.decidedBy,
    reason,
  };
}
