// The job summary. Whatever came from a transcript, a rule or a path stands in a code span.
import { clip, counted } from "../../platform/text.ts";
import type { Cause, ScanReport } from "../../trace/report.ts";
import { asMarkdown, literal } from "../formats/markdown.ts";
import { exitCodeOf, type Gate } from "../gate/gate.ts";

const SHOWN_CAUSES = 15;
/** GitHub drops a summary over 1 MiB, and a character can take three bytes. */
const MAX_CHARS = 340_000;

const list = (items: string[]): string => items.map((item) => `- ${item}`).join("\n");

function causeLine({ count, kind, tool, cause, recovered_count, example }: Cause): string {
  const where = `line ${example.line}: ${literal(clip(example.input, 100) || tool)}`;
  return `${count} ${kind}, ${recovered_count} recovered: ${literal(`${tool}: ${cause}`)} (${where})`;
}

function failedCalls({ failure_count, tool_call_count, causes }: ScanReport): string[] {
  if (failure_count === null) return [];
  const more = causes.length > SHOWN_CAUSES ? [`and ${causes.length - SHOWN_CAUSES} more`] : [];
  return [
    `## Failed calls: ${failure_count} of ${counted(tool_call_count, "call")}`,
    list([...causes.slice(0, SHOWN_CAUSES).map(causeLine), ...more]),
  ];
}

export function failureSummary(causes: string[]): string {
  return `# Session audit failed\n\n${list(causes.map(literal))}\n`;
}

export function jobSummary(gate: Gate, scan: ScanReport, rulesFrom: string = ""): string {
  const causes = [...gate.unreadable.map(({ reason }) => reason), ...gate.sessions.flatMap((each) => each.causes)];
  const text = [
    exitCodeOf(gate) === 0 ? "# Session audit passed" : failureSummary(causes).trimEnd(),
    `The rules are those of ${literal(rulesFrom)}.`,
    ...gate.sessions.flatMap(({ result }) => [`---\n\n${literal(result.session.transcript)}`, asMarkdown(result)]),
    ...failedCalls(scan),
  ].join("\n\n");
  if (text.length <= MAX_CHARS) return `${text}\n`;
  // Cut at a line's end, so that no code span is left open.
  return `${text.slice(0, text.lastIndexOf("\n", MAX_CHARS))}\n\nThe rest is cut. \`sarif-file\` holds every finding.\n`;
}
