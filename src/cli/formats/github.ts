// GitHub Actions' workflow commands. Each is one line, so nothing inside it can begin another.
import type { Evidence, Finding } from "../../findings/result.ts";
import { printable, squeeze } from "../../platform/text.ts";
import type { Checked, Gate } from "../gate/gate.ts";
import { withoutCommands } from "../output.ts";
import { coverageLine, outcomeLine, ruleFile } from "./shared.ts";

const SHOWN_MOMENTS = 5;

type Level = "error" | "warning" | "notice";
type Properties = { title: string; file?: string; line?: number };

const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);

export function annotation(level: Level, properties: Properties, ...lines: string[]): string {
  const plain = (text: string): string => withoutCommands(squeeze(printable(text)));
  const pairs = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escaped(plain(String(value)), /[%:,]/g)}`,
  );
  return `::${level} ${pairs.join(",")}::${escaped(lines.map(plain).join("\n"), /[%\n]/g)}`;
}

function moments(evidence: Evidence[], transcript: string): string[] {
  const shown = evidence
    .slice(0, SHOWN_MOMENTS)
    .map(({ file, line, quote }) => `${file ?? transcript}:${line}: ${quote}`);
  return evidence.length > shown.length ? [...shown, `and ${evidence.length - shown.length} more`] : shown;
}

function sessionAnnotations({ result, incomplete, edits }: Checked, { failOn }: Gate): string[] {
  const { transcript } = result.session;
  const broken = (finding: Finding): string => {
    const { rule_id, rule_line, rule_text, severity, description, evidence, proposed_fix } = finding;
    const file = ruleFile(finding);
    return annotation(
      failOn.severities.includes(severity) ? "error" : "warning",
      { file, line: file ? rule_line : undefined, title: `Broken rule ${rule_id} (${severity})` },
      description,
      `Rule: ${rule_text}`,
      ...moments(evidence, transcript),
      `Fix: ${proposed_fix}`,
    );
  };
  const { gaps } = result.coverage;
  return [
    ...result.failures.map(broken),
    ...incomplete.map((cause) => annotation("error", { title: "Incomplete run" }, `${transcript}: ${cause}`)),
    ...edits.map(({ path, description, why_soft, evidence = [] }) =>
      annotation(
        failOn.ruleEdit ? "error" : "warning",
        { file: path, title: "Changed rules" },
        `${description}: ${why_soft}`,
        ...moments(evidence, transcript),
      ),
    ),
    ...(gaps.length > 0 ? [annotation("warning", { title: "Not covered" }, `In ${transcript}:`, ...gaps)] : []),
    annotation("notice", { title: "Session audit" }, `${transcript}: ${outcomeLine(result)}`, coverageLine(result)),
  ];
}

export function asAnnotations(gate: Gate): string {
  return [
    ...gate.unreadable.map(({ reason }) => annotation("error", { title: "Not checked" }, reason)),
    ...gate.sessions.flatMap((session) => sessionAnnotations(session, gate)),
  ].join("\n");
}
