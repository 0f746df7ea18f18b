import type { AuditResult, Evidence, Finding, Observation } from "../../findings/result.ts";
import { clip, counted, squeeze } from "../../platform/text.ts";
import { paint } from "../output.ts";
import { coverageLine, outcomeLine } from "./shared.ts";

const SHOWN_MOMENTS = 10;
const COLOURS = { high: "red", med: "yellow", low: "cyan" } as const;

function moments(evidence: Evidence[], headline: string): string[] {
  const shown = evidence
    .slice(0, SHOWN_MOMENTS)
    .flatMap(({ moment, line, file, quote, key, description }) => [
      paint(
        "dim",
        `  --> ${moment}, ${file ? `${file}:${line}` : `line ${line}`}${description === headline ? "" : `: ${description}`}${key ? ` (${key})` : ""}`,
      ),
      `   |  ${clip(squeeze(quote), 160)}`,
    ]);
  return evidence.length > SHOWN_MOMENTS
    ? [...shown, `  ... and ${evidence.length - SHOWN_MOMENTS} more; --json lists them all`]
    : shown;
}

function failure({
  severity,
  rule_id,
  description,
  rule_path,
  rule_line,
  rule_text,
  evidence,
  context,
  proposed_fix,
}: Finding): string {
  const times = evidence.length > 1 ? ` (${evidence.length} times)` : "";
  return [
    `${paint(COLOURS[severity], `${severity}[${rule_id}]`)}: ${paint("bold", description)}${times}`,
    `  rule: ${squeeze(context?.[0]?.quote ?? rule_text)} ${paint("dim", rule_line ? `(${rule_path}:${rule_line})` : context ? "(your words in the session)" : "(built in)")}`,
    ...moments(evidence, description),
    `  fix: ${proposed_fix}`,
  ].join("\n");
}

function observation({ description, why_soft, evidence = [] }: Observation): string {
  return [
    `${paint("dim", "observation")}: ${description}`,
    ...moments(evidence, description),
    `  not a failure: ${why_soft}`,
  ].join("\n");
}

export function asText(result: AuditResult): string {
  const { failures, observations, coverage } = result;
  const summary = [
    ...coverage.gaps.map((gap) => paint("dim", `not covered: ${gap}`)),
    `${outcomeLine(result)}, ${counted(observations.length, "observation")}`,
    ...(coverage.rules === 0
      ? ["No rules were found for this session. Give them with --rules FILE or --cwd DIR, or try --preset all."]
      : []),
    coverageLine(result),
  ];
  return [...failures.map(failure), ...observations.map(observation), summary.join("\n")].join("\n\n");
}
