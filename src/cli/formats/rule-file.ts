import type { Finding } from "../../findings/result.ts";

/** The file in the repository that holds a finding's rule. A built-in rule and a personal one have none. */
export function ruleFile({ rule_path, rule_line }: Finding): string | undefined {
  return rule_line === undefined || /^(?:[~/\\]|[A-Za-z]:)/.test(rule_path) ? undefined : rule_path;
}
