import { clip, counted, squeeze } from "../../../platform/text.ts";
import type { Analysis } from "../../../trace/analyze.ts";
import type { AttemptReport, Cause, ScanReport } from "../../../trace/report.ts";
import { paint } from "../../output.ts";

const MAX_CAUSES = 15;
const MAX_NOTES = 3;

const oneLine = (text: string, length = 160): string => clip(squeeze(text), length);

function headline(scan: ScanReport): string {
  const { attempt_count: all, unscanned_attempt_count: unscanned, failure_count: failures } = scan;
  if (failures === null)
    return `Failures are unknown: ${all === 0 ? "the run lists no attempt" : `0 of ${counted(all, "attempt")} could be scanned`}`;
  const denied = scan.permission_denied_count ? ` (${scan.permission_denied_count} denied)` : "";
  const where =
    unscanned > 0 ? `${all - unscanned} of ${all} attempts; ${unscanned} not scanned` : counted(all, "attempt");
  const runs = scan.failed_run_count > 0 ? `; ${counted(scan.failed_run_count, "run")} failed` : "";
  const count = unscanned === 0 ? `${failures}` : failures > 0 ? `At least ${failures}` : "0";
  return `${count} of ${counted(scan.tool_call_count, "tool call")} failed${denied} in ${where}${runs}`;
}

function causeLines({ count, kind, tool, cause, recovered_count: recovered, example }: Cause): string {
  const recovery = recovered === 0 ? "not recovered" : recovered === count ? "recovered" : `${recovered} recovered`;
  const place = `${example.attempt}:${example.line}`;
  return `${String(count).padStart(4)} ${paint(kind === "failed" ? "red" : "yellow", kind)} ${oneLine(tool)}: ${cause} (${recovery})
     ${paint("dim", `${place}  ${oneLine(example.input, 100)}`)}`;
}

function firstOf(lines: string[], most: number): string[] {
  return lines.length > most
    ? [...lines.slice(0, most), `  … and ${lines.length - most} more, which --json lists`]
    : lines;
}

function attemptNotes(attempt: AttemptReport): string[] {
  if (!attempt.scanned) return [`${attempt.id}: not scanned: ${attempt.reason}`];
  const errors = attempt.run_errors.map(
    ({ line, fatal, message }) => `${attempt.id}:${line}: ${fatal ? "the run failed" : "warning"}: ${oneLine(message)}`,
  );
  const issues = attempt.issues.map(({ line, detail }) => `${attempt.id}:${line}: ${oneLine(detail)}`);
  const unexplained =
    attempt.exit_code && attempt.outcome !== "failed"
      ? [`${attempt.id}: the worker exited with ${attempt.exit_code}`]
      : [];
  // The last error is the one that ended the run.
  return [...firstOf(errors.reverse(), MAX_NOTES), ...unexplained, ...firstOf(issues, MAX_NOTES)];
}

export function renderScan(scan: ScanReport): string {
  const parts = [
    [paint("bold", headline(scan))],
    firstOf(scan.causes.map(causeLines), MAX_CAUSES),
    scan.attempts.flatMap(attemptNotes),
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

export function renderAnalysis({
  status,
  reason,
  questions,
  tool_call_count: calls,
  cost_usd: cost,
}: Analysis): string {
  if (status !== "completed") return `Analysis ${status === "skipped" ? "skipped" : "failed"}: ${reason}`;
  const answers = questions.map(({ question, answer, evidence, fix }, index) => {
    const places = evidence.map(({ attempt, line }) => `${attempt}:${line}`).join(", ");
    return [paint("bold", `${index + 1}. ${question}`), answer, places && `Evidence: ${places}`, fix && `Fix: ${fix}`]
      .filter(Boolean)
      .join("\n   ");
  });
  const spent = `${counted(calls, "tool call")}${cost ? `, $${cost.toFixed(2)}` : ""}`;
  return [`Analysis (a model's opinion): ${counted(questions.length, "question")}, ${spent}`, ...answers].join("\n\n");
}
