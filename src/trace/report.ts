// What a scan finds, as it is printed and saved.
import type { GapEvent, ResultEvent } from "../session/events.ts";

export interface Failure {
  call_id: string;
  tool: string;
  /** `failed` ran; `denied` and `invalid` never did. */
  kind: Exclude<ResultEvent["outcome"], "ok">;
  /** The result's line, and the call's; in `file` where that is set. */
  line: number;
  call_line: number;
  file?: string;
  /** Set where a sub-agent made the call. */
  agent?: string;
  /** The command, path or arguments. */
  input: string;
  message: string;
  exit_code?: number;
  cause: string;
  /** Whether a later call of the attempt did the same thing and succeeded. */
  recovered: boolean;
}

interface ScanIssue {
  kind: GapEvent["kind"] | "protocol-mismatch";
  line: number;
  detail: string;
}

interface AttemptHead {
  id: string;
  status?: string;
  trace?: string;
  exit_code?: number;
}

export interface ScannedAttempt extends AttemptHead {
  scanned: true;
  protocol: string;
  /** By the trace, whatever the worker exited with. */
  outcome: "completed" | "failed" | "unknown";
  tool_call_count: number;
  failure_count: number;
  permission_denied_count: number;
  failures: Failure[];
  /** What went wrong outside any call. A fatal one ended a run. */
  run_errors: { line: number; fatal: boolean; message: string }[];
  issues: ScanIssue[];
}

interface UnscannedAttempt extends AttemptHead {
  scanned: false;
  reason: string;
  failure_count: null;
}

export type AttemptReport = ScannedAttempt | UnscannedAttempt;

export interface Cause {
  cause: string;
  kind: Failure["kind"];
  tool: string;
  count: number;
  recovered_count: number;
  attempts: string[];
  example: { attempt: string; line: number; input: string };
}

export interface ScanReport {
  v: 1;
  attempt_count: number;
  unscanned_attempt_count: number;
  /** With `partial`, each count is a lower bound; with `none`, failures are null. */
  coverage: "complete" | "partial" | "none";
  tool_call_count: number;
  /** Denials included. */
  failure_count: number | null;
  permission_denied_count: number | null;
  failed_run_count: number;
  issue_count: number;
  causes: Cause[];
  attempts: AttemptReport[];
}
