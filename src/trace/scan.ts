import { errorMessage } from "../platform/errors.ts";
import type { SessionEvent } from "../session/events.ts";
import { readSession } from "../session/read.ts";
import { excerpt, failureOf, groupByCause } from "./causes.ts";
import type { WorkerAttempt } from "./manifest.ts";
import { Recovery } from "./recovery.ts";
import type { AttemptReport, ScannedAttempt, ScanReport } from "./report.ts";
import { type Run, saveEvidence } from "./run.ts";

export const SCAN_FILE = "trace-scan.json";

function tally(report: ScannedAttempt, event: SessionEvent, recovery: Recovery): void {
  const { line } = event.at;
  if (event.type === "call") report.tool_call_count += 1;
  // A cut stream is reported once, as the run's error.
  else if (event.type === "gap" && event.kind !== "cut-stream")
    report.issues.push({ kind: event.kind, line, detail: excerpt(event.detail, 300) });
  else if (event.type === "run") {
    if (event.status !== "warning") report.outcome = event.status;
    if (event.status === "completed") return;
    report.run_errors.push({ line, fatal: event.status === "failed", message: excerpt(event.message, 500) });
  } else if (event.type === "result") {
    if (event.outcome === "ok") {
      recovery.succeeded(event);
      return;
    }
    const failure = failureOf(event, event.outcome);
    report.failure_count = report.failures.push(failure);
    report.permission_denied_count += Number(failure.kind === "denied");
    recovery.failed(failure, event);
  }
}

function scanAttempt(
  { id, status, trace, exitCode, protocol, file }: WorkerAttempt,
  includeFiles: boolean,
): AttemptReport {
  const head = { id, status, trace, exit_code: exitCode };
  if ("reason" in file) return { ...head, scanned: false, reason: file.reason, failure_count: null };
  const counts = { tool_call_count: 0, failure_count: 0, permission_denied_count: 0 };
  const lists = { failures: [], run_errors: [], issues: [] };
  const report: ScannedAttempt = { ...head, scanned: true, protocol: "", outcome: "unknown", ...counts, ...lists };
  const recovery = new Recovery();
  try {
    // Always by content: a reader forced on another format would find no failure and call that clean.
    report.protocol = readSession(file.path, (event) => tally(report, event, recovery), { includeFiles });
  } catch (error) {
    const reason = errorMessage(error)
      .replace(file.path, () => trace ?? file.path)
      .replace(/\. (?:Known:|Give the path).*/, "");
    return { ...head, scanned: false, reason, failure_count: null };
  }
  if (protocol && protocol.split("-")[0] !== report.protocol.split("-")[0]) {
    report.issues.push({
      kind: "protocol-mismatch",
      line: 1,
      detail: `it is listed as ${protocol}, but was read as ${report.protocol}`,
    });
  }
  return report;
}

export function scannedOf(attempts: AttemptReport[]): ScannedAttempt[] {
  return attempts.filter((attempt) => attempt.scanned);
}

/** Scans every attempt and saves the report in the run folder. There, no file is read that the manifest does not name. */
export function scanRun(run: Run, warn: (text: string) => void): ScanReport {
  const attempts = run.attempts.map((attempt) => scanAttempt(attempt, !run.folder));
  const scanned = scannedOf(attempts);
  const sum = (count: (attempt: ScannedAttempt) => number): number =>
    scanned.reduce((total, attempt) => total + count(attempt), 0);
  const none = scanned.length === 0;
  const report: ScanReport = {
    v: 1,
    attempt_count: attempts.length,
    unscanned_attempt_count: attempts.length - scanned.length,
    coverage: none ? "none" : scanned.length < attempts.length ? "partial" : "complete",
    tool_call_count: sum((attempt) => attempt.tool_call_count),
    failure_count: none ? null : sum((attempt) => attempt.failure_count),
    permission_denied_count: none ? null : sum((attempt) => attempt.permission_denied_count),
    failed_run_count: sum((attempt) => Number(attempt.outcome === "failed")),
    issue_count: sum((attempt) => attempt.issues.length),
    causes: groupByCause(scanned),
    attempts,
  };
  saveEvidence(run, SCAN_FILE, report, warn);
  return report;
}
