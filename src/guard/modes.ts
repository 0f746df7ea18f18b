import type { Choices } from "../config/choices.ts";
import type { Config } from "../config/schema.ts";
import type { CheckUse, Rule } from "../rulebook/rule.ts";
import { checkById } from "../rules/catalogue.ts";

export type GuardMode = Config["guard"][string];

export interface GuardedRule extends Rule {
  mode: GuardMode;
}

function guardsAt({ check, options, condition }: CheckUse): "call" | "stop" | undefined {
  return condition ? undefined : checkById(check).guards?.(options);
}

/** Whether code can tell, before a call runs or the agent stops, that the rule would be broken. */
function isGuardable(rule: Rule): boolean {
  return rule.checks.some(guardsAt);
}

/** Each guardable rule with its mode and only the checks that can guard. The user's own choice beats config. */
export function guardable(
  rules: Rule[],
  config: Pick<Config, "guard">,
  choices: Pick<Choices, "guard">,
): GuardedRule[] {
  const modes = new Map(Object.entries({ ...config.guard, ...choices.guard }));
  return rules
    .filter(isGuardable)
    .map((rule) => ({ ...rule, checks: rule.checks.filter(guardsAt), mode: modes.get(rule.id) ?? "off" }));
}
