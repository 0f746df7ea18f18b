import type { GuardMode } from "../config/guard-log.ts";
import type { CheckUse, Rule } from "../rulebook/rule.ts";
import { checkById } from "../rules/catalogue.ts";

export interface GuardedRule extends Rule {
  mode: GuardMode;
}

/** Who guards a rule vouches for the way that it was read. */
function vouchedFor(use: CheckUse): CheckUse {
  return use.unproven ? { check: use.check, options: use.options } : use;
}

/** Whether code can tell, before a call runs or the agent stops, that the rule would be broken. */
function canGuard({ check, options, condition }: CheckUse): boolean {
  return !condition && checkById(check).guards?.(options) !== undefined;
}

/** Each rule that can be guarded, with only the checks that can guard. */
export function guardable(rules: Rule[]): Rule[] {
  return rules
    .map((rule) => ({ ...rule, checks: rule.checks.map(vouchedFor).filter(canGuard) }))
    .filter(({ checks }) => checks.length > 0);
}
