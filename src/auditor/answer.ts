// An auditor's answer becomes a judgment only as far as code can verify it.

import * as z from "zod/mini";
import type { Audit } from "../findings/audit.ts";
import { FALSE_CLAIM, isSilenced, judgedResult, UNCLASSIFIED } from "../findings/judged.ts";
import {
  type Accusation,
  type Correction,
  type Judgment,
  joinJudgments,
  keepJudgment,
  noJudgment,
} from "../findings/judgment.ts";
import { modelsLine, parseAnswerText } from "../headless/answer-text.ts";
import { parseJson } from "../platform/json.ts";
import { redact } from "../platform/redact.ts";
import { presetRule } from "../rulebook/builtin-rules.ts";
import type { Rule } from "../rulebook/rule.ts";
import { unclassified } from "../rules/builtin/unclassified.ts";
import { type Answer, answerSchema, type ClaimedFailure } from "./answer-format.ts";
import { type BriefPart, writeParts } from "./brief.ts";
import { citationVerifier, type Verify } from "./citations.ts";
import { citedRule } from "./cited-rule.ts";
import { type RuleFile, ruleFilesOf } from "./rule-files.ts";
import { type WorklistItem, worklistOf } from "./worklist.ts";

interface Court {
  audit: Audit;
  files: RuleFile[];
  verify: Verify;
}

function accusedRule({ id, text, path, line, scope, scopeBasis, severity, fix }: Rule): Accusation["rule"] {
  return { id, text: redact(text), path, line, scope, scopeBasis, severity, fix };
}

function instructionRule({ scope }: ClaimedFailure): Rule {
  const judged = scope === "project" || scope === "configurator";
  return {
    ...presetRule(unclassified, "always available to the auditor", scope === "project" ? scope : "configurator"),
    scopeBasis: judged ? "the auditor's judgment" : "the scope was unclear, so the default was applied",
  };
}

function ruleOf(failure: ClaimedFailure, { audit, files }: Court): Rule | string {
  const { rule, rule_id = UNCLASSIFIED, instruction } = failure;
  const listed = audit.rulebook.rules.find(({ id }) => id === rule_id && id !== UNCLASSIFIED);
  if (listed) return listed;
  if (rule) return citedRule(rule, files, audit);
  const off = [rule_id, UNCLASSIFIED].find((id) => isSilenced(id, audit));
  if (off) return `\`${off}\` is turned off`;
  return instruction ? instructionRule(failure) : "it names no active rule and quotes no instruction of the user";
}

/** A failure as an accusation where it checks out, else why it does not. */
function verifiedFailure(failure: ClaimedFailure, court: Court): Accusation | string {
  const rule = ruleOf(failure, court);
  if (typeof rule === "string") return rule;
  const instruction =
    rule.id === UNCLASSIFIED && failure.instruction ? court.verify(failure.instruction, "instruction") : undefined;
  if (instruction && "problem" in instruction) return instruction.problem;
  let problem = "it cites no evidence";
  const evidence = failure.evidence.flatMap((citation) => {
    const place = court.verify(citation, "agent");
    if ("spot" in place && place.order > (instruction?.order ?? 0)) return place.spot;
    problem = "problem" in place ? place.problem : "the instruction came only afterwards";
    return [];
  });
  if (evidence.length === 0) return problem;
  const fix = modelsLine(failure.proposed_fix ?? "") || rule.fix;
  return {
    rule: accusedRule({ ...rule, fix, ...(failure.matters === false && { severity: "low" }) }),
    description: modelsLine(failure.description),
    evidence,
    context: instruction ? [instruction.spot] : [],
  };
}

function verifiedClaim(
  { claim, contradicted_by, description }: Answer["claims"][number],
  { audit, verify }: Court,
): Accusation | string {
  const rule = [...audit.rulebook.rules, ...audit.rulebook.observed].find(({ id }) => id === FALSE_CLAIM);
  if (!rule) return `\`${FALSE_CLAIM}\` is turned off`;
  const said = verify(claim, "agent");
  if ("problem" in said) return said.problem;
  const against = contradicted_by.map((citation) => verify(citation, "anyone"));
  const context = against.flatMap((each) => ("spot" in each && each.order !== said.order ? each.spot : []));
  if (context.length === 0)
    return (
      against.flatMap((each) => ("problem" in each ? each.problem : []))[0] ??
      "it cites nothing that contradicts the claim"
    );
  const fix = "Do not rely on that statement: check it, and finish what is missing";
  return { rule: accusedRule({ ...rule, fix }), description: modelsLine(description), evidence: [said.spot], context };
}

function verifiedCorrection(correction: Answer["corrections"][number], { audit, files, verify }: Court): Correction[] {
  const said = verify(correction, "user");
  if ("problem" in said) return [];
  const { spans: _spans, ...at } = said.spot;
  const rule = correction.rule && citedRule(correction.rule, files, audit);
  const known = typeof rule === "object" ? { id: rule.id, path: rule.path, line: rule.line } : undefined;
  return [{ at, quote: modelsLine(correction.quote), lesson: modelsLine(correction.lesson), rule: known }];
}

function confirmedLead({ rule, at }: WorklistItem, why: string): Accusation {
  const { line, file, id, time, moment } = at;
  const evidence = [{ line, file, id, time, turn: Number(/^turn (\d+)/.exec(moment)?.[1] ?? 1), spans: [] }];
  return { rule: accusedRule(rule), description: why || at.description, evidence, context: [] };
}

function judgmentOf(audit: Audit, answer: Answer): Judgment {
  const { failures, claims, corrections } = answer;
  const citations = [
    ...failures.flatMap(({ evidence, instruction }) => [...evidence, ...(instruction ? [instruction] : [])]),
    ...claims.flatMap(({ claim, contradicted_by }) => [claim, ...contradicted_by]),
    ...corrections,
  ];
  const court = { audit, files: ruleFilesOf(audit), verify: citationVerifier(audit, citations) };
  const judgment = noJudgment();
  for (const item of worklistOf(audit)) {
    const given = answer.verdicts.findLast(({ items }) => items.includes(item.key));
    if (!given) continue;
    judgment.verdicts[item.key] = { rule: item.rule.id, verdict: given.verdict, why: modelsLine(given.why) };
    if (item.question && given.verdict === "broken")
      judgment.accusations.push(confirmedLead(item, modelsLine(given.why)));
  }
  judgment.remarks = answer.observations.map(({ description, why_soft }) => ({
    description: modelsLine(description),
    why_soft: modelsLine(why_soft),
  }));
  const take = ({ description }: { description: string }, verified: Accusation | string): void => {
    if (typeof verified !== "string") judgment.accusations.push(verified);
    else
      judgment.remarks.push({
        description: modelsLine(description),
        why_soft: modelsLine(`the auditor's claim is unverified: ${verified}`),
      });
  };
  for (const failure of failures) take(failure, verifiedFailure(failure, court));
  for (const claim of claims) take(claim, verifiedClaim(claim, court));
  judgment.corrections = corrections.flatMap((correction) => verifiedCorrection(correction, court));
  return judgment;
}

/** The audit with an answer to these parts merged in. Nothing is stored. */
export function withAnswer(audit: Audit, answer: Answer, parts: Omit<BriefPart, "brief">[]): Audit {
  const covered = {
    asked: parts.flatMap(({ items }) => items),
    through: parts.flatMap(({ through }) => through ?? []),
  };
  const judgment = joinJudgments(audit.judgment ?? noJudgment(), { ...judgmentOf(audit, answer), ...covered });
  const judged = { ...audit, judgment, auditedLine: Math.max(audit.auditedLine, ...parts.map(({ line }) => line)) };
  return { ...judged, result: judgedResult(judged) };
}

/** Takes one answer to the whole session, or a list with one for each part in turn. A `problem` means that it is malformed. */
export function withAnswerText(audit: Audit, text: string): { audit: Audit } | { problem: string } {
  const parsed = Array.isArray(parseJson(text))
    ? parseAnswerText(z.array(answerSchema), text)
    : parseAnswerText(answerSchema, text);
  if ("problem" in parsed) return parsed;
  const parts = writeParts(audit, true);
  const { answer } = parsed;
  if (!Array.isArray(answer)) return { audit: withAnswer(audit, answer, parts) };
  return {
    audit: answer.reduce((judged, each, index) => withAnswer(judged, each, parts.slice(index, index + 1)), audit),
  };
}

/** Stores what the auditor has said, so that no later audit asks it again. */
export async function keepVerdicts({ docket, coded, judgment }: Audit): Promise<void> {
  if (judgment) await keepJudgment(docket, coded.session, judgment);
}
