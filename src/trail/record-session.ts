import { loadConfig } from "../config/load.ts";
import { isFile } from "../platform/files.ts";
import { readGit } from "../platform/git.ts";
import { logFault } from "../platform/log.ts";
import { recordName, trailPath } from "./folder.ts";
import { type FinishedAudit, withAudits } from "./record/audits.ts";
import { projectOfSession, readTranscriptWork } from "./record/read-transcript.ts";

import { updateRecord } from "./record/store.ts";

interface SessionToRecord {
  sessionId: string;
  cwd: string;
  /** Where it is gone, a record that exists still takes the audits. */
  transcript?: string;
  /** Oldest first. */
  audits?: FinishedAudit[];
}

/**
 * Brings a session's record up to date. It can run at any time, more than once, and beside other writers.
 * It writes nothing where recording is off, or where the session changed nothing and no critic ran.
 */
export async function recordSession(session: SessionToRecord): Promise<void> {
  const { sessionId, cwd, audits = [] } = session;
  const transcript = session.transcript && isFile(session.transcript) ? session.transcript : undefined;
  const project = projectOfSession(transcript, cwd);
  if (!project || !loadConfig(project.worktree).config.trail.record) return;
  const work = transcript ? readTranscriptWork(project, transcript, sessionId) : undefined;
  if (!work?.didWork && !isFile(trailPath(project, recordName(sessionId)))) return;
  const user = readGit(project.worktree, ["config", "user.name"])?.trim() || undefined;
  await updateRecord(project, sessionId, (stored) => {
    const record = work?.addTo(stored) ?? stored ?? { session_id: sessionId, timestamp: new Date().toISOString() };
    return withAudits({ ...record, user: record.user ?? user }, audits);
  });
}

/** For the end of any audit. It never throws: a fault here must not cost the audit its result. */
export async function recordAudit(
  run: FinishedAudit & { session_id: string; cwd?: string; transcript?: string },
): Promise<void> {
  const { session_id: sessionId, cwd, transcript } = run;
  if (cwd)
    await recordSession({ sessionId, cwd, transcript, audits: [run] }).catch((error) => logFault("trail", error));
}
