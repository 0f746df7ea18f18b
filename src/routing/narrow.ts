// Cutting findings down to some of their breaches.
import { type Aliases, breachName, namesOf } from "../findings/identity.ts";
import type { Evidence, Finding, SessionSummary } from "../findings/result.ts";
import type { Journal } from "./journal.ts";

export interface Routable extends Finding {
  /** `concerns` names the commit or the file. */
  evidence: (Evidence & { concerns?: string })[];
  /** The rule asks for a step, and that was left out. */
  skipped?: boolean;
  /** The rule stands in a file that the project's other members do not have. */
  personal?: boolean;
}

export interface Findings {
  failures: Routable[];
  session: SessionSummary;
  aliases?: Aliases;
}

export function narrowed(finding: Routable, evidence: Routable["evidence"]): Routable[] {
  const [first] = evidence;
  if (!first) return [];
  if (first === finding.evidence[0]) return [{ ...finding, evidence }];
  return [{ ...finding, evidence, moment: first.moment, description: first.description || finding.description }];
}

/** The findings, cut down to the breaches that the journal does not know. */
export function unroutedFindings({ failures, session, aliases }: Findings, { open, done }: Journal): Routable[] {
  const known = new Set([...open, ...done].flatMap(({ breaches }) => breaches));
  const taken = new Set<string>();
  return failures.flatMap((finding) => {
    const fresh = finding.evidence.filter(
      (entry) =>
        !taken.has(breachName(finding.rule_id, entry, session)) &&
        !namesOf(finding.rule_id, entry, session, aliases).some((name) => known.has(name)),
    );
    for (const entry of fresh) taken.add(breachName(finding.rule_id, entry, session));
    return narrowed(finding, fresh);
  });
}

export function eachBreach(finding: Routable): Routable[] {
  const ids = [...new Set(finding.evidence.map(({ id }) => id))];
  return ids.flatMap((id) =>
    narrowed(
      finding,
      finding.evidence.filter((entry) => entry.id === id),
    ),
  );
}
