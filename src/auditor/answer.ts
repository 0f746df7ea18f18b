import { type Audit, dismissedKeys } from "../findings/audit.ts";
import { evidenceOf, findingOf } from "../findings/evidence.ts";
import { broadName, keyOf } from "../findings/identity.ts";
import type { AuditResult, Evidence, Finding, Observation } from "../findings/result.ts";
import { redact } from "../platform/redact.ts";
import { clip, printable, squeeze } from "../platform/text.ts";
import { presetRule } from "../rulebook/builtin-rules.ts";
import type { Rule } from "../rulebook/rule.ts";
import { unclassified } from "../rules/builtin/unclassified.ts";
import { type Claim, parseAnswer } from "./answer-format.ts";
import { citationVerifier } from "./citations.ts";

type Verify = ReturnType<typeof citationVerifier>;

const oneLine = (text: string): string => clip(squeeze(printable(redact(text))), 200);

function unclassifiedRule({ scope, instruction }: Claim): Rule {
  const judged = scope === "project" || scope === "configurator";
  return {
    ...presetRule(unclassified, "always available to the auditor", scope === "project" ? scope : "configurator"),
    scopeBasis: judged ? "the auditor's judgment" : "the scope was unclear, so the default was applied",
    line: instruction?.line,
  };
}

/** A claim as a finding where it checks out, else why it does not. */
function verified(claim: Claim, { rulebook, result: { session } }: Audit, verify: Verify): Finding | string {
  const listed = rulebook.rules.find(({ id }) => id === claim.rule_id && id !== unclassified.id);
  const rule = listed ?? unclassifiedRule(claim);
  if (rulebook.off.some(({ id, reason }) => id === rule.id || (id === claim.rule_id && !reason.startsWith("no "))))
    return `\`${claim.rule_id}\` is turned off`;
  const description = oneLine(claim.description);
  const context: Evidence[] = [];
  let earliest = 0;
  if (!listed) {
    if (!claim.instruction) return "it names no active rule and quotes no instruction of the user";
    const instruction = verify(claim.instruction, "user");
    if ("problem" in instruction) return instruction.problem;
    earliest = instruction.order;
    context.push(
      evidenceOf(
        rule.id,
        {
          at: instruction.at,
          quote: claim.instruction.quote,
          description: "The user's instruction",
        },
        session,
      ),
    );
  }
  let problem = "it cites no evidence";
  const evidence = claim.evidence.flatMap((citation) => {
    const place = verify(citation, "agent");
    if ("at" in place && place.order > earliest)
      return evidenceOf(rule.id, { at: place.at, quote: citation.quote, description }, session);
    problem = "problem" in place ? place.problem : "the instruction came only afterwards";
    return [];
  });
  const [first] = evidence;
  if (!first) return problem;
  const fix = oneLine(claim.proposed_fix ?? "") || rule.fix;
  return {
    ...findingOf(rule, first, "auditor"),
    ...(listed ? {} : { rule_line: undefined, context }),
    proposed_fix: fix,
    evidence,
  };
}

/** Adds the breaches that are neither known nor dismissed. Each `unclassified` finding is a matter of its own. */
function merge(failures: Finding[], finding: Finding, settled: Set<string | undefined>): void {
  const evidence = finding.evidence.filter((at) => {
    const broad = keyOf(broadName(finding.rule_id, at));
    return !settled.has(at.key) && !settled.has(broad) && settled.add(broad);
  });
  const [first] = evidence;
  if (!first) return;
  const known = failures.find(({ rule_id }) => rule_id === finding.rule_id && rule_id !== unclassified.id);
  if (known) known.evidence.push(...evidence);
  else failures.push({ ...finding, moment: first.moment, evidence });
}

/** Verifies an auditor's answer and merges it with the checks' findings. A `problem` means that it is malformed. */
export function mergeAnswer(audit: Audit, answerText: string): { result: AuditResult } | { problem: string } {
  const parsed = parseAnswer(answerText);
  if ("problem" in parsed) return parsed;
  const { failures: claims, observations: remarks } = parsed.answer;
  const result = structuredClone(audit.result);
  const verify = citationVerifier(
    result.session.transcript,
    claims.flatMap(({ evidence, instruction }) => [...evidence, ...(instruction ? [instruction] : [])]),
  );
  const settled = new Set([
    ...dismissedKeys(audit.choices, result.session.cwd),
    ...result.failures.flatMap(({ rule_id, evidence }) => evidence.map((at) => keyOf(broadName(rule_id, at)))),
  ]);
  const observations: Observation[] = remarks.map(({ description, why_soft }) => ({
    description: oneLine(description),
    why_soft: oneLine(why_soft),
  }));
  for (const claim of claims) {
    const finding = verified(claim, audit, verify);
    if (typeof finding !== "string") merge(result.failures, finding, settled);
    else
      observations.push({
        description: oneLine(claim.description),
        why_soft: oneLine(`the auditor's claim is unverified: ${finding}`),
      });
  }
  result.observations.push(...observations);
  const verdict = result.failures.length > 0 ? "deviations" : "none";
  return { result: { ...result, verdict, leads: [], coverage: { ...result.coverage, auditor: "ran" } } };
}
