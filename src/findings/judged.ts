// The auditor has the last word: what code found, as the auditor's judgment leaves it.

import type { Choices } from "../config/choices.ts";
import type { Config } from "../config/schema.ts";
import { redact } from "../platform/redact.ts";
import type { Rulebook } from "../rulebook/rule.ts";
import { evidenceOf, findingOf } from "./evidence.ts";
import { keysOf } from "./identity.ts";
import type { Accusation, Judgment } from "./judgment.ts";
import type { AuditResult, Evidence, Finding, Observation } from "./result.ts";
import { readSpots, type Spot } from "./spots.ts";

export const FALSE_CLAIM = "unverified-claim";
export const UNCLASSIFIED = "unclassified";

/** What code alone found in a session, and what the auditor has said of it. */
export interface Coded {
  coded: AuditResult;
  judgment?: Judgment;
  /** How far the auditor has read the transcript. */
  auditedLine: number;
  dismissed: Set<string | undefined>;
  rulebook: Rulebook;
  config: Config;
  choices: Choices;
  prompt?: string;
}

/** Whether the user has turned a rule off, be it one that only the auditor cites. */
export function isSilenced(
  id: string,
  { rulebook, choices, config }: Pick<Coded, "rulebook" | "choices" | "config">,
): boolean {
  if (rulebook.rules.some((rule) => rule.id === id)) return false;
  const isMuted = choices.dismissals.some(({ rule_id, finding }) => rule_id === id && !finding);
  return (
    isMuted || config.disable.includes(id) || rulebook.off.some((off) => off.id === id && !off.reason.startsWith("no "))
  );
}

function withEvidence(finding: Finding, evidence: Evidence[]): Finding[] {
  const [first] = evidence;
  return first ? [{ ...finding, moment: first.moment, description: first.description, evidence }] : [];
}

function overturnedIn({ failures, leads }: AuditResult, { verdicts }: Judgment): Observation[] {
  const doubted = [
    ...failures.flatMap(({ rule_id, evidence }) => evidence.map((at) => ({ rule_id, at, overturned: true }))),
    ...leads.map(({ rule_id, evidence }) => ({ rule_id, at: evidence, overturned: false })),
  ];
  const observations = new Map<string, Observation>();
  for (const { rule_id, at, overturned } of doubted) {
    const { verdict = "broken", why = "" } = verdicts[at.key ?? ""] ?? {};
    if (verdict === "broken" || (verdict === "kept" && !overturned)) continue;
    const why_soft = `the auditor ${verdict === "kept" ? "overturned it" : "could not tell"}: ${why}`;
    // With that id an observation is shown to the user as a false claim.
    const named = rule_id === FALSE_CLAIM ? {} : { rule_id };
    const fresh = {
      description: at.description,
      why_soft,
      ...named,
      evidence: [],
      ...(overturned && { overturned: rule_id }),
    };
    const observation = observations.get(`${rule_id} ${why_soft}`) ?? fresh;
    observations.set(`${rule_id} ${why_soft}`, { ...observation, evidence: [...(observation.evidence ?? []), at] });
  }
  return [...observations.values()];
}

function findingsOf(accusations: Accusation[], audit: Coded): Finding[] {
  const { session, leads } = audit.coded;
  const spots = accusations.flatMap(({ evidence, context }) => [...evidence, ...context]);
  const said = readSpots(session.transcript, audit.prompt, spots);
  return accusations.flatMap(({ rule, description, evidence, context }) => {
    const cite =
      (words: string) =>
      (spot: Spot): Evidence[] => {
        const lead = leads.find(
          ({ rule_id, evidence: at }) => rule_id === rule.id && at.id === spot.id && spot.spans.length === 0,
        );
        const found = said.get(spot);
        if (lead) return [{ ...lead.evidence, description: words }];
        return found ? [evidenceOf(rule.id, { ...found, description: words }, session)] : [];
      };
    const cited = evidence.flatMap(cite(description));
    if (!cited[0] || isSilenced(rule.id, audit)) return [];
    const background = context.flatMap(
      cite(rule.id === UNCLASSIFIED ? "The user's instruction" : "What contradicts it"),
    );
    const severity = audit.config.severity[rule.id] ?? rule.severity;
    const finding = findingOf({ ...rule, severity }, cited[0], "auditor");
    return { ...finding, evidence: cited, ...(background.length > 0 && { context: background }) };
  });
}

/** Adds the breaches that are neither known nor dismissed. An instruction or a claim is a matter of its own. */
function merge(failures: Finding[], finding: Finding, { dismissed, coded: { session } }: Coded): void {
  const { rule_id, rule_path, rule_line, context } = finding;
  const isSameRule = (other: Finding): boolean =>
    rule_id === UNCLASSIFIED
      ? other.rule_id === rule_id && other.context?.[0]?.quote === context?.[0]?.quote
      : other.rule_id === rule_id ||
        (rule_line !== undefined && other.rule_line === rule_line && other.rule_path === rule_path);
  const known = failures.find(isSameRule);
  const told = failures.flatMap((other) => (other === known || other.rule_id === rule_id ? other.evidence : []));
  const fresh = finding.evidence.filter(
    (at, index) =>
      ![...told, ...finding.evidence.slice(0, index)].some(({ id }) => id === at.id) &&
      !keysOf(rule_id, at, session).some((key) => dismissed.has(key)),
  );
  if (known && rule_id !== FALSE_CLAIM) known.evidence.push(...fresh);
  else failures.push(...withEvidence(finding, fresh));
}

function asObservation({ description, rule_id, evidence, context }: Finding): Observation {
  return { description, why_soft: `none of your rules asks for \`${rule_id}\``, rule_id, evidence, context };
}

export function judgedResult(audit: Coded): AuditResult {
  const { coded, judgment, rulebook } = audit;
  if (!judgment) return coded;
  const verdictOf = ({ key = "" }: Evidence): string | undefined => judgment.verdicts[key]?.verdict;
  const stands = (at: Evidence): boolean => (verdictOf(at) ?? "broken") === "broken";
  const found = coded.failures.flatMap((finding) => withEvidence(finding, finding.evidence.filter(stands)));
  const accused = findingsOf(judgment.accusations, audit);
  for (const finding of accused) merge(found, finding, audit);

  const isObserved = ({ rule_id }: Finding): boolean =>
    rule_id === FALSE_CLAIM && !rulebook.rules.some(({ id }) => id === rule_id);
  const isAccused = (ruleId: string | undefined, { id }: Evidence): boolean =>
    accused.some(({ rule_id, evidence }) => rule_id === ruleId && evidence.some((at) => at.id === id));
  const observed = coded.observations.flatMap((observation) => {
    const evidence = observation.evidence?.filter((at) => stands(at) && !isAccused(observation.rule_id, at));
    return evidence?.length === 0 ? [] : { ...observation, evidence };
  });
  const failures = found.filter((finding) => !isObserved(finding));
  const leads = coded.leads.filter(({ rule_id, evidence }) => !verdictOf(evidence) && !isAccused(rule_id, evidence));
  const unjudged = coded.failures.flatMap(({ evidence }) => evidence.filter((at) => !verdictOf(at)));
  const isWhole = audit.auditedLine >= coded.session.last_work_line;
  const unread = isWhole ? [] : [`the auditor has read the session only up to line ${audit.auditedLine}`];
  return {
    ...coded,
    verdict: failures.length > 0 ? "deviations" : "none",
    failures,
    observations: [
      ...observed,
      ...found.filter(isObserved).map(asObservation),
      ...overturnedIn(coded, judgment),
      ...judgment.remarks,
    ],
    leads,
    corrections: judgment.corrections.map(({ at, quote, lesson, rule }) => ({
      line: at.line,
      quote: redact(quote),
      lesson,
      rule_id: rule?.id,
    })),
    coverage: {
      ...coded.coverage,
      auditor: "ran",
      open_items: leads.length + unjudged.length,
      gaps: [...coded.coverage.gaps, ...unread],
    },
  };
}
