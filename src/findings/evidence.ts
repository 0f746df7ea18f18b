import { redact } from "../platform/redact.ts";
import { clip } from "../platform/text.ts";
import type { Rule } from "../rulebook/rule.ts";
import type { Sighting } from "../rules/check.ts";
import { breachKey, type SessionName } from "./identity.ts";
import type { Evidence, Finding } from "./result.ts";

const MAX_QUOTE_CHARS = 300;
// Redacted before it is cut, since half a secret no longer looks like one.
const REDACTED_CHARS = 5000;

export type Excerpt = Omit<Evidence, "key">;

export function excerptOf({ at, quote, description, moment }: Sighting): Excerpt {
  return {
    line: at.line,
    ...(at.file && { file: at.file }),
    quote: clip(redact(quote.trim().slice(0, REDACTED_CHARS)), MAX_QUOTE_CHARS),
    id: at.id,
    moment: moment ?? `turn ${Math.max(at.turn, 1)}`,
    description,
    ...(at.time && { time: at.time }),
  };
}

export function keyed(ruleId: string, excerpt: Excerpt, session: SessionName): Evidence {
  return { ...excerpt, key: breachKey(ruleId, excerpt, session) };
}

export function evidenceOf(ruleId: string, sighting: Sighting, session: SessionName): Evidence {
  return keyed(ruleId, excerptOf(sighting), session);
}

export function findingOf(
  rule: Omit<Rule, "checks" | "checkedBy" | "reason">,
  first: Evidence,
  foundBy: Finding["found_by"],
): Finding {
  return {
    rule_id: rule.id,
    rule_path: rule.path,
    rule_line: rule.line,
    rule_text: redact(rule.text),
    scope: rule.scope,
    scope_basis: rule.scopeBasis,
    moment: first.moment,
    severity: rule.severity,
    description: first.description,
    proposed_fix: rule.fix,
    found_by: foundBy,
    evidence: [first],
  };
}
