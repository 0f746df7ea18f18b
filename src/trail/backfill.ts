import { isDeepStrictEqual } from "node:util";
import { errorMessage } from "../platform/errors.ts";
import { findProject } from "../platform/project.ts";
import { projectTranscripts } from "../session/locate.ts";
import { recordName, trailPath } from "./folder.ts";
import { type FinishedAudit, withAudits } from "./record/audits.ts";
import { readRecord } from "./record/read.ts";
import { readTranscriptWork } from "./record/read-transcript.ts";
import type { TrailRecord } from "./record/schema.ts";
import { updateRecord } from "./record/store.ts";

export interface Backfill {
  applied: boolean;
  transcripts: number;
  /** The records that were written, or would be. */
  sessions: { session_id: string; timestamp: string; files: number; record: "new" | "updated" }[];
  up_to_date: number;
  changed_nothing: number;
  skipped: { transcript: string; why: string }[];
}

interface BackfillOptions {
  transcripts?: string;
  apply: boolean;
  auditsOf(sessionId: string): FinishedAudit[];
  progress(done: number, total: number): void;
}

/** Records the project's past sessions. One that cannot be read costs only itself. */
export async function backfillTrail(cwd: string, options: BackfillOptions): Promise<Backfill> {
  const { transcripts, apply, auditsOf, progress } = options;
  const project = findProject(cwd);
  const paths = projectTranscripts(cwd, transcripts);
  const counts = { transcripts: paths.length, up_to_date: 0, changed_nothing: 0 };
  const result: Backfill = { applied: apply, ...counts, sessions: [], skipped: [] };

  const take = async (transcript: string): Promise<void> => {
    const { sessionId, didWork, addTo } = readTranscriptWork(project, transcript);
    const stored = didWork ? readRecord(trailPath(project, recordName(sessionId))) : undefined;
    const update = (old: TrailRecord | undefined): TrailRecord => withAudits(addTo(old), auditsOf(sessionId));
    const record = update(stored);
    if (!didWork) result.changed_nothing += 1;
    else if (stored && isSameJson(record, stored)) result.up_to_date += 1;
    else {
      if (apply) await updateRecord(project, sessionId, update);
      const { timestamp, files_changed = [] } = record;
      const state = stored ? "updated" : "new";
      result.sessions.push({ session_id: sessionId, timestamp, files: files_changed.length, record: state });
    }
  };
  for (const [done, transcript] of paths.entries()) {
    await take(transcript).catch((error) => result.skipped.push({ transcript, why: errorMessage(error) }));
    progress(done + 1, paths.length);
  }
  return result;
}

/** Equal once written, where a key with no value is left out. */
function isSameJson(built: unknown, stored: unknown): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(built)), stored);
}
