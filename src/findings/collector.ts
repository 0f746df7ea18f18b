import type { Rule } from "../rulebook/rule.ts";
import type { Sighting } from "../rules/check.ts";
import { evidenceOf, findingOf } from "./evidence.ts";
import type { Finding, Lead, Observation } from "./result.ts";

/** Gathers sightings into one finding per rule. A call breaks a rule once, however many of its programs do. */
export class Collector {
  private readonly breaches = new Map<string, Finding>();
  private readonly keys = new Set<string | undefined>();
  private readonly doubted = new Map<string | undefined, Lead>();

  sighted(rule: Rule, sighting: Sighting): void {
    const evidence = evidenceOf(rule.id, sighting);
    if (this.keys.has(evidence.key)) return;
    if (sighting.doubt) {
      if (!this.doubted.has(evidence.key))
        this.doubted.set(evidence.key, {
          rule_id: rule.id,
          rule_path: rule.path,
          rule_line: rule.line,
          question: sighting.doubt,
          evidence,
        });
      return;
    }
    // People write one rule twice, in other words. The first line is cited.
    const deed = `${evidence.id} ${evidence.description}`;
    if (this.keys.has(deed)) return;
    this.keys.add(evidence.key).add(deed);
    this.doubted.delete(evidence.key);
    const known = this.breaches.get(rule.id);
    const severity = sighting.severity ?? rule.severity;
    if (!known) this.breaches.set(rule.id, { ...findingOf(rule, evidence, "check"), severity });
    else {
      known.evidence.push(evidence);
      if (severity === "high") known.severity = severity;
    }
  }

  /** `dismissed` holds the keys of breaches that the user marked as wrong. */
  results(
    observed: Rule[],
    dismissed: Set<string | undefined>,
  ): { failures: Finding[]; observations: Observation[]; leads: Lead[] } {
    const isObserved = (id: string): boolean => observed.some((rule) => rule.id === id);
    const findings = [...this.breaches.values()].flatMap((finding) => {
      const evidence = finding.evidence.filter(({ key }) => !dismissed.has(key));
      const [first] = evidence;
      return first ? { ...finding, moment: first.moment, description: first.description, evidence } : [];
    });
    return {
      failures: findings.filter(({ rule_id }) => !isObserved(rule_id)),
      observations: findings
        .filter(({ rule_id }) => isObserved(rule_id))
        .map(({ rule_id, description, evidence }) => ({
          description,
          why_soft: `none of your rules asks for \`${rule_id}\``,
          rule_id,
          evidence,
        })),
      leads: [...this.doubted.values()].filter(
        ({ rule_id, evidence }) => !isObserved(rule_id) && !dismissed.has(evidence.key),
      ),
    };
  }
}
