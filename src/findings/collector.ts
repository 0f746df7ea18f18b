import type { Rule } from "../rulebook/rule.ts";
import type { Sighting } from "../rules/check.ts";
import { DistinctBreaches, keysOfDeed, type Seen } from "./distinct.ts";
import { type Excerpt, excerptOf, findingOf, keyed } from "./evidence.ts";
import type { Aliases, SessionName } from "./identity.ts";
import type { AuditResult, Finding, Lead } from "./result.ts";

interface Collected extends Seen, Pick<Sighting, "doubt" | "severity"> {
  of: Rule;
  excerpt: Excerpt;
}

/** Gathers one session's sightings into one finding per rule. */
export class Collector {
  private readonly distinct = new DistinctBreaches<Collected>();

  /** The rules that it has a sighting of. */
  readonly sightedRules = new Set<Rule>();

  sighted(rule: Rule, sighting: Sighting): void {
    this.sightedRules.add(rule);
    const { at, description, doubt, severity } = sighting;
    const seen = { rule: rule.id, id: at.id, time: at.time, description, doubt, severity };
    // Within one session, its name tells nothing apart.
    this.distinct[doubt ? "doubt" : "add"]({ ...seen, of: rule, excerpt: excerptOf(sighting) }, { transcript: "" });
  }

  /** `dismissed` holds the keys of breaches that the user marked as wrong. */
  results(
    session: SessionName,
    observed: Rule[],
    dismissed: Set<string | undefined>,
    aliases: Aliases,
  ): Pick<AuditResult, "failures" | "observations" | "leads"> {
    const isObserved = (id: string): boolean => observed.some((rule) => rule.id === id);
    const stands = (wordings: Collected[]): boolean =>
      !keysOfDeed(wordings, session, aliases).some((key) => dismissed.has(key));
    const byRule = new Map<string, Finding>();
    for (const [{ of: rule, excerpt, severity = rule.severity }] of this.distinct.breaches().filter(stands)) {
      const evidence = keyed(rule.id, excerpt, session);
      const known = byRule.get(rule.id);
      if (!known) byRule.set(rule.id, { ...findingOf(rule, evidence, "check"), severity });
      else {
        known.evidence.push(evidence);
        if (severity === "high") known.severity = severity;
      }
    }
    const findings = [...byRule.values()];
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
      leads: this.distinct
        .leads()
        .filter((lead) => !isObserved(lead.rule) && stands([lead]))
        .map((lead) => leadOf(lead, session)),
    };
  }
}

function leadOf({ of: rule, excerpt, doubt = "" }: Collected, session: SessionName): Lead {
  const evidence = keyed(rule.id, excerpt, session);
  return { rule_id: rule.id, rule_path: rule.path, rule_line: rule.line, question: doubt, evidence };
}
