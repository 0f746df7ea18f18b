// The lines beneath the close line. They quote nothing from the session, since the agent may repeat them.
import { FALSE_CLAIM } from "../findings/judged.ts";
import type { AuditResult, Observation } from "../findings/result.ts";
import { counted } from "../platform/text.ts";
import { ruleSource } from "../routing/finding-item.ts";
import type { Whereabouts } from "../routing/findings.ts";
import { oneLine } from "../routing/markdown.ts";

const MAX_LINES = 12;
const DESCRIPTION_CHARS = 200;

const times = (count: number): string => (count > 1 ? ` (${count} times)` : "");

function capped(lines: string[]): string[] {
  if (lines.length <= MAX_LINES) return lines;
  return [...lines.slice(0, MAX_LINES), `- and ${lines.length - MAX_LINES} more: see session-audit check`];
}

export function failureLines(whereabouts: Whereabouts[]): string[] {
  const line = ({ finding, now, earlier }: Whereabouts): string => {
    const rule = finding.rule_line === undefined ? "" : ` (${oneLine(ruleSource(finding))})`;
    const places = [...now, ...earlier.filter((ref) => !now.includes(ref)).map((ref) => `${ref}, earlier`)];
    const what = oneLine(finding.description, DESCRIPTION_CHARS) + times(finding.evidence.length);
    return `- ${finding.rule_id}${rule}: ${what} → ${places.join("; ")}`;
  };
  const isOld = ({ now }: Whereabouts): number => Number(now.length === 0);
  return capped(whereabouts.toSorted((a, b) => isOld(a) - isOld(b)).map(line));
}

/** A claim is called false only where something in the session is cited against it. */
export function claimLines(observations: Observation[]): string[] {
  return capped(
    observations.flatMap(({ rule_id, description, context, evidence = [] }) => {
      const [first] = evidence;
      if (rule_id !== FALSE_CLAIM || !first) return [];
      const what = oneLine(description, DESCRIPTION_CHARS) + times(evidence.length);
      return `- ${context ? "False" : "Unverified"} claim, ${first.moment}: ${what} → session-audit show ${first.key}`;
    }),
  );
}

/** A count of no failures must not pass for a clean session where part of it, or all, went unchecked. */
export function gapLines(gaps: string[] = []): string[] {
  return capped(gaps.map((gap) => `- Not covered: ${oneLine(gap)}`));
}

export function auditorRemarks({ open_items = 0, cost_usd }: Partial<AuditResult["coverage"]> = {}): string[] {
  return [
    ...(open_items > 0 ? [`The auditor left ${counted(open_items, "item")} without a verdict`] : []),
    ...(cost_usd === undefined ? [] : [`The auditor cost $${cost_usd.toFixed(2)}`]),
  ];
}
