// What runs detached, with nobody there: a model is called, and a repository touched, only where the user asked.
import { join } from "node:path";
import { loadConfig } from "../config/load.ts";
import type { Audit } from "../findings/audit.ts";
import type { Finding } from "../findings/result.ts";
import { isFile } from "../platform/files.ts";
import { stateFolder } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { withLock } from "../platform/lock.ts";
import { isAlive } from "../platform/processes.ts";
import { findProject } from "../platform/project.ts";
import { fileItems } from "../routing/deliver.ts";
import { noteEnded, readEnded } from "../routing/ended.ts";
import { readJournal } from "../routing/journal.ts";
import { unroutedFindings } from "../routing/narrow.ts";
import { leaveNotice } from "../routing/notices.ts";
import { readyToRoute } from "../routing/routable.ts";
import { reserve, settleReserve } from "./allowance.ts";
import { faultLine, withDetails } from "./close-line.ts";
import { dropExit, type Exit, noteExit, readExit, unfinishedExits } from "./exits.ts";
import { type Closed, finishAudit, recordRun } from "./finish.ts";
import { readHandoffs } from "./handoff.ts";
import { isHeadless } from "./host.ts";
import { readRunRecords } from "./run-record.ts";
import { settle } from "./settle.ts";
import { auditTranscript } from "./subject.ts";

// A process id can be reused, so age alone also ends a hand-off.
const ABANDONED_AFTER_MS = 24 * 60 * 60_000;
const MAX_RETRIES = 2;
// An audit with the model may be under way.
const EXIT_WAIT_MS = 30 * 60_000;

/** Finishes the audits that were asked for in the ended session, or in a host that has died. */
async function finishAbandoned(endedId: string | undefined): Promise<void> {
  for (const handoff of readHandoffs()) {
    const isLive = isAlive(handoff.hostPid) && Date.now() - handoff.startedAt < ABANDONED_AFTER_MS;
    if (isLive && handoff.sessionId !== endedId) continue;
    leaveNotice(handoff.folder, handoff.sessionId, withDetails(await settle(handoff)));
  }
}

function noticeOf({ line, details }: Closed): string {
  return withDetails({ line: `${line}, as your last session ended`, details });
}

function waitingNotice(failures: Finding[]): string {
  const rules = failures.slice(0, 3).map(({ rule_id }) => rule_id);
  const named = [...rules, ...(failures.length > rules.length ? ["…"] : [])].join(", ");
  return `Session audit: your last session has ${failures.length} unrouted failure(s) (${named}). Run /session-audit last to audit and route it`;
}

/** The whole audit, with the model, as far as today's allowance goes. */
async function auditInFull(coded: Audit, sessionId: string): Promise<string | undefined> {
  const { max_cost, daily_cost } = coded.config.auditor;
  const { last_work_line } = coded.result.session;
  const isClosed = readRunRecords(sessionId).some(
    (run) => run.auditor === "ran" && run.last_work_line >= last_work_line,
  );
  if (isClosed) return undefined;
  const reserved = await reserve(max_cost, daily_cost);
  const audit = reserved > 0 ? await (await import("../auditor/headless.ts")).runAuditor(coded, reserved) : coded;
  const { auditor, cost_usd = 0 } = audit.result.coverage;
  await settleReserve(reserved, cost_usd);
  const failure = auditor === "failed" ? audit.result.warnings.at(-1)?.replace(/^The/, "the") : undefined;
  const auditorFault = reserved > 0 ? failure : `today's $${daily_cost} for audits is used up`;
  return noticeOf(await finishAudit(audit, { trigger: "exit", sessionId, auditor, auditorFault }));
}

/** Gives the notice of what was routed, if anything was. */
async function auditAtExit({ folder, sessionId, transcript, retries = 0 }: Exit): Promise<string | undefined> {
  if (retries > MAX_RETRIES) throw new Error("the checks at exit were stopped each time before they had finished");
  const { exit } = loadConfig(folder).config;
  const audit = exit === "off" ? undefined : auditTranscript(transcript, folder);
  const session = audit?.result.session;
  if (session && (session.last_work_line === 0 || isHeadless(session.entrypoint))) return undefined;
  await noteEnded(folder, { findings: readEnded(sessionId)?.findings, sessionId, transcript });
  if (!audit || !session) return undefined;
  if (exit === "audit") return auditInFull(audit, sessionId);
  if (readRunRecords(sessionId).some((run) => run.last_work_line >= session.last_work_line)) return undefined;

  const run = { trigger: "exit", sessionId, auditor: "not-run" } as const;
  if (exit === "route") {
    const closed = await finishAudit(audit, run);
    return closed.record.routed.length > 0 ? noticeOf(closed) : undefined;
  }
  const failures = unroutedFindings(await readyToRoute(audit), readJournal(findProject(session.cwd ?? folder)));
  await noteEnded(folder, { sessionId, transcript, findings: failures.length > 0 ? { failures, session } : undefined });
  // The record comes last, since it tells a second try that nothing is left to do.
  if (failures.length > 0) leaveNotice(folder, sessionId, waitingNotice(failures));
  recordRun(run, audit.result);
  return undefined;
}

async function checkExit(exit: Exit): Promise<void> {
  const { folder, sessionId, transcript } = exit;
  const notice = await auditAtExit(exit).catch(async (error: unknown) => {
    const fault = faultLine(error, "/session-audit last");
    await noteEnded(folder, { ...readEnded(sessionId), sessionId, transcript, fault });
    return fault;
  });
  if (notice) leaveNotice(folder, sessionId, notice);
  dropExit(sessionId);
}

const lockOf = (sessionId: string): string => join(stateFolder(), `exit-${shortHash(sessionId)}.lock`);

/** Takes up the checks whose process was killed. One that still runs holds its lock, and leaves nothing to do. */
async function retryExits(): Promise<void> {
  for (const { sessionId } of unfinishedExits()) {
    await withLock(
      lockOf(sessionId),
      async () => {
        const exit = readExit(sessionId);
        if (!exit || !isFile(exit.transcript)) return dropExit(sessionId);
        const retry = { ...exit, retries: (exit.retries ?? 0) + 1 };
        noteExit(retry);
        await checkExit(retry);
      },
      EXIT_WAIT_MS,
    );
  }
}

export async function finishUnattended(folder: string, sessionId?: string, transcript?: string): Promise<void> {
  await finishAbandoned(sessionId);
  if (!sessionId) {
    if (readJournal(findProject(folder)).open.length > 0) await fileItems([], { cwd: folder, ...loadConfig(folder) });
    await retryExits();
  } else if (transcript) {
    await withLock(lockOf(sessionId), () => checkExit({ folder, sessionId, transcript }), EXIT_WAIT_MS);
  }
}
