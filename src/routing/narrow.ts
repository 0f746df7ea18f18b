// Cutting findings down to some of their breaches.
import { breachName, namesOf } from "../findings/identity.ts";
import type { AuditResult, Evidence, Finding } from "../findings/result.ts";
import type { Journal } from "./journal.ts";

export type Findings = Pick<AuditResult, "failures" | "session">;

export function narrowed(finding: Finding, evidence: Evidence[]): Finding[] {
  const [first] = evidence;
  if (!first) return [];
  if (first === finding.evidence[0]) return [{ ...finding, evidence }];
  return [{ ...finding, evidence, moment: first.moment, description: first.description || finding.description }];
}

/** The findings, cut down to the breaches that the journal does not know. */
export function unroutedFindings({ failures, session }: Findings, { open, done }: Journal): Finding[] {
  const known = new Set([...open, ...done].flatMap(({ breaches }) => breaches));
  return failures.flatMap((finding) => {
    const fresh = finding.evidence.filter(
      (entry) => !namesOf(finding.rule_id, entry, session).some((name) => known.has(name)),
    );
    for (const entry of fresh) known.add(breachName(finding.rule_id, entry, session));
    return narrowed(finding, fresh);
  });
}

export function eachBreach(finding: Finding): Finding[] {
  const ids = [...new Set(finding.evidence.map(({ id }) => id))];
  return ids.flatMap((id) =>
    narrowed(
      finding,
      finding.evidence.filter((entry) => entry.id === id),
    ),
  );
}
