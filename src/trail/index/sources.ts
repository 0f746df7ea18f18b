import type { Project } from "../../platform/project.ts";
import { isRecordName, TRAIL_FOLDER, trailPath } from "../folder.ts";
import type { LoggedCommit } from "../git/read.ts";
import { historiesOfCommit, historyOfRecord, type SessionHistory, withCommit } from "../history.ts";
import { readRecord } from "../record/read.ts";

export function storedHistory(project: Project, name: string): SessionHistory | undefined {
  const record = isRecordName(name) ? readRecord(trailPath(project, name)) : undefined;
  return record && historyOfRecord(record, `${TRAIL_FOLDER}/${name}`);
}

/** All that is known of a session: its own history, if any, and what these commits say of it. */
export function withCommits(
  own: SessionHistory | undefined,
  sessionId: string,
  commits: LoggedCommit[] = [],
): SessionHistory | undefined {
  return commits
    .flatMap(historiesOfCommit)
    .filter(({ record }) => record.session_id === sessionId)
    .reduce((history: SessionHistory | undefined, told) => (history ? withCommit(history, told) : told), own);
}
