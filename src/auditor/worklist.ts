import type { Audit } from "../findings/audit.ts";
import type { Evidence } from "../findings/result.ts";
import type { Rule } from "../rulebook/rule.ts";

/** Something that code saw, for the auditor to rule on. It goes by its breach's key. */
export interface WorklistItem {
  key: string;
  rule: Rule;
  at: Evidence;
  /** Set for a lead. Without it, code is sure. */
  question?: string;
}

export function worklistOf({ coded, rulebook }: Audit): WorklistItem[] {
  const rules = [...rulebook.rules, ...rulebook.observed];
  const item = (id: string | undefined, at: Evidence, question?: string): WorklistItem[] => {
    const rule = rules.find((each) => each.id === id);
    return rule && at.key ? [{ key: at.key, rule, at, question }] : [];
  };
  return [
    ...[...coded.failures, ...coded.observations].flatMap(({ rule_id, evidence = [] }) =>
      evidence.flatMap((at) => item(rule_id, at)),
    ),
    ...coded.leads.flatMap(({ rule_id, evidence, question }) => item(rule_id, evidence, question)),
  ];
}
