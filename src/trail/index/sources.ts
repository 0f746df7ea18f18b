import type { Project } from "../../platform/project.ts";
import { isRecordName, TRAIL_FOLDER, trailPath } from "../folder.ts";
import type { GitCommit } from "../git/read.ts";
import { type History, historiesOfCommit, historyOfRecord, withCommit } from "../history.ts";
import { readRecord } from "../record/read.ts";

export function storedHistory(project: Project, name: string): History | undefined {
  const record = isRecordName(name) ? readRecord(trailPath(project, name)) : undefined;
  return record && historyOfRecord(record, `${TRAIL_FOLDER}/${name}`);
}

/** All that is known of a session: its own history, if any, and what these commits say of it. */
export function withCommits(
  own: History | undefined,
  sessionId: string,
  commits: GitCommit[] = [],
): History | undefined {
  return commits
    .flatMap(historiesOfCommit)
    .filter(({ record }) => record.session_id === sessionId)
    .reduce((history: History | undefined, told) => (history ? withCommit(history, told) : told), own);
}
