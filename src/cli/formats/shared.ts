import type { AuditResult, Finding } from "../../findings/result.ts";
import { counted } from "../../platform/text.ts";

const AUDITOR = { "not-run": "auditor not run", ran: "auditor run", failed: "auditor failed" };
export const COMPILE_HINTS = {
  missing: "run `session-audit compile` to check more",
  stale: "the compiled checks are out of date: run `session-audit compile`",
};

/** The last line of every format, so that silence is not taken for a clean session. */
export function coverageLine({ coverage, leads }: AuditResult): string {
  return [
    `${coverage.checked_by_code} of ${counted(coverage.rules, "rule")} checked by code`,
    `${AUDITOR[coverage.auditor]}${coverage.cost_usd === undefined ? "" : ` ($${coverage.cost_usd.toFixed(2)})`}`,
    ...(coverage.open_items ? [`${counted(coverage.open_items, "item")} left without a verdict`] : []),
    counted(leads.length, "lead"),
    ...(coverage.compile_due ? [COMPILE_HINTS[coverage.compile_due]] : []),
  ].join("; ");
}

/** It never calls a session clean without saying that part of it, or all, went unchecked. */
export function outcomeLine({ failures, coverage }: AuditResult): string {
  if (failures.length > 0) return `${counted(failures.length, "rule")} broken`;
  if (coverage.rules === 0) return "No rules were in force";
  return `No broken rule found${coverage.gaps.length > 0 ? " in what could be read" : ""}`;
}

/** The file in the repository that holds a finding's rule. A built-in rule and a personal one have none. */
export function ruleFile({ rule_path, rule_line }: Finding): string | undefined {
  return rule_line === undefined || /^(?:[~/\\]|[A-Za-z]:)/.test(rule_path) ? undefined : rule_path;
}
