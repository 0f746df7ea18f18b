import type { AuditResult, Finding } from "../../findings/result.ts";
import { printable, squeeze } from "../../platform/text.ts";
import { coverageLine, outcomeLine } from "./shared.ts";

/** As a code span, in which nothing is markup and no name is pinged. */
export function literal(outside: string): string {
  const text = printable(outside);
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return longest > 0 ? `${fence} ${squeeze(text)} ${fence}` : `${fence}${squeeze(text)}${fence}`;
}

function failure({
  rule_id,
  severity,
  description,
  rule_text,
  rule_path,
  rule_line,
  evidence,
  proposed_fix,
}: Finding): string {
  return [
    `### ${literal(rule_id)} (${severity})`,
    `- **What**: ${literal(description)}\n- **Rule**: ${literal(rule_text)} in ${literal(`${rule_path}${rule_line ? `:${rule_line}` : ""}`)}\n- **Fix**: ${literal(proposed_fix)}`,
    evidence
      .map(({ moment, line, quote }, index) => `${index + 1}. ${literal(moment)}, line ${line}: ${literal(quote)}`)
      .join("\n"),
  ].join("\n\n");
}

export function asMarkdown(result: AuditResult): string {
  const { failures, observations, coverage } = result;
  const list = (title: string, items: string[]): string[] =>
    items.length > 0 ? [`### ${title}`, items.map((item) => `- ${item}`).join("\n")] : [];
  return [
    `## Session audit: ${outcomeLine(result)}`,
    ...failures.map(failure),
    ...list(
      "Observations",
      observations.map(
        ({ description, why_soft, evidence: [first] = [] }) =>
          `${literal(description)}${first ? ` (line ${first.line})` : ""}: ${literal(why_soft)}`,
      ),
    ),
    ...list("Not covered", coverage.gaps.map(literal)),
    coverageLine(result),
  ].join("\n\n");
}
