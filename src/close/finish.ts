// The end of every audit, whatever started it: route, record, and word the close line.
import { basename } from "node:path";
import { loadConfig } from "../config/load.ts";
import type { Config } from "../config/schema.ts";
import type { Audit } from "../findings/audit.ts";
import { keysOf } from "../findings/identity.ts";
import type { AuditResult } from "../findings/result.ts";
import { folderNow } from "../platform/project.ts";
import { readEnded, stopWaiting } from "../routing/ended.ts";
import { type Routing, routeFindings } from "../routing/findings.ts";
import type { Findings } from "../routing/narrow.ts";
import { readyToRoute } from "../routing/routable.ts";
import { reinstate, retractionLine, withdraw } from "../routing/withdraw.ts";
import { recordAudit } from "../trail/record-session.ts";
import { auditorRemarks, claimLines, failureLines, gapLines } from "./close-details.ts";
import { closeLine, memoryRequest, SKIPPED_LINE } from "./close-line.ts";
import { type RunRecord, saveRunRecord } from "./run-record.ts";

type Audited = Pick<AuditResult, "failures" | "observations" | "session"> &
  Partial<Pick<AuditResult, "coverage">> &
  Pick<Findings, "aliases">;

interface Run extends Pick<RunRecord, "trigger" | "auditor" | "cost"> {
  /** The host's id for the session, where a hook gave it. A fork's first records carry its parent's. */
  sessionId?: string;
  auditorFault?: string;
}

export interface Closed {
  record: RunRecord;
  line: string;
  /** The lines beneath it. */
  details?: string[];
  /** For the agent, after a clean audit of a session that uses the memory tools. */
  request?: string;
}

/** Stores the record of an audit. With no result, the transcript was unavailable. */
export function recordRun(run: Run, result?: Audited, outcome?: Partial<Routing> & { line: string }): RunRecord {
  const time = new Date().toISOString();
  const { session, failures = [], observations = [] } = result ?? {};
  const found = failures.length > 0 ? "deviations" : "none";
  const record: RunRecord = {
    v: 1,
    id: `${time.replace(/\D/g, "")}-${process.pid}`,
    time,
    session_id: run.sessionId ?? session?.id ?? basename(session?.transcript ?? "unknown", ".jsonl"),
    transcript: session?.transcript,
    cwd: session?.cwd,
    trigger: run.trigger,
    verdict: result ? found : "transcript-unavailable",
    auditor: run.auditor,
    cost: run.cost,
    cost_usd: result?.coverage?.cost_usd,
    last_work_line: session?.last_work_line ?? 0,
    broken: failures.map(({ rule_id }) => rule_id),
    observations: observations.length,
    ...(observations.length > 0 && {
      remarks: observations.map(({ description, why_soft }) => `${description} (${why_soft})`),
    }),
    routed: [],
    already_routed: [],
    ...outcome,
  };
  saveRunRecord(record);
  return record;
}

/** Takes back what an earlier audit routed and the auditor has since overturned. */
async function withdrawOverturned({ observations, session, aliases }: Audited): Promise<string[]> {
  const lines: string[] = [];
  for (const { overturned, evidence = [], why_soft } of observations) {
    if (!overturned) continue;
    const affected = await withdraw(
      session.cwd,
      evidence.flatMap((at) => keysOf(overturned, at, session, aliases)),
      why_soft,
    );
    lines.push(...affected.map((item) => retractionLine(item, "Withdrawn")));
  }
  return [...new Set(lines)];
}

function reinstateConfirmed({ failures, session, coverage, aliases }: Audited): Promise<string[]> {
  const keys = failures.flatMap(({ rule_id, evidence }) =>
    evidence.flatMap((at) => keysOf(rule_id, at, session, aliases)),
  );
  return reinstate(session.cwd, keys, coverage?.auditor === "ran");
}

async function finish(result: Audited, config: Config, run: Run): Promise<Closed> {
  const { whereabouts, ...routing } = await routeFindings(result, config);
  const details = [
    ...failureLines(whereabouts),
    ...claimLines(result.observations),
    ...(await withdrawOverturned(result)),
    // Only silence can be taken for a clean session.
    ...(result.failures.length === 0 ? gapLines(result.coverage?.gaps) : []),
    ...(await reinstateConfirmed(result)),
    ...auditorRemarks(result.coverage),
  ];
  const line = closeLine(routing, result.observations.length, run.auditorFault);
  const record = recordRun(run, result, { ...routing, line });
  await stopWaiting(record.session_id);
  await recordAudit(record);
  const isClean = record.verdict === "none" && !run.auditorFault;
  return { record, line, details, request: isClean && result.session.uses_memory ? memoryRequest(record) : undefined };
}

export async function finishAudit(audit: Audit, run: Run): Promise<Closed> {
  return finish({ ...audit.result, ...(await readyToRoute(audit)) }, audit.config, run);
}

/** With the transcript gone, what the checks found at the session's exit can still be routed. */
export async function finishWithoutTranscript(trigger: Run["trigger"], sessionId?: string): Promise<Closed> {
  const run: Run = { trigger, sessionId, auditor: "not-run" };
  const ended = sessionId ? readEnded(sessionId) : undefined;
  if (ended?.findings) {
    const { config } = loadConfig(folderNow(ended.findings.session.cwd ?? ended.root));
    const result = { ...ended.findings, observations: [] };
    return finish(result, config, { ...run, auditorFault: "the transcript is gone" });
  }
  if (ended) await stopWaiting(ended.sessionId);
  return { record: recordRun(run, undefined, { line: SKIPPED_LINE }), line: SKIPPED_LINE };
}
