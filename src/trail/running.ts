import { isFile } from "../platform/files.ts";
import type { Project } from "../platform/project.ts";
import { belongsToProject, findTranscript, startingFolder } from "../session/locate.ts";
import { recordName, trailPath } from "./folder.ts";
import { historyOfRecord, type SessionHistory } from "./history.ts";
import { readRecord } from "./record/read.ts";
import { readTranscriptWork } from "./record/read-transcript.ts";

/** The history of a session that has not closed, read from its transcript. Nothing is written. */
export function runningHistory(
  project: Project,
  session: { sessionId: string; transcriptPath?: string },
): SessionHistory | undefined {
  const transcript = findTranscript(session);
  const start = transcript && startingFolder(transcript);
  if (!transcript || !start || !belongsToProject(start, project.root)) return undefined;
  const path = trailPath(project, recordName(session.sessionId));
  const work = readTranscriptWork(project, transcript, session.sessionId);
  if (!work.didWork && !isFile(path)) return undefined;
  return historyOfRecord(work.addTo(readRecord(path)), `${transcript} (running)`);
}
