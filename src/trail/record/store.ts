import { stateFolder } from "../../platform/folders.ts";
import { withLock } from "../../platform/lock.ts";
import { type Project, projectStatePath } from "../../platform/project.ts";
import { type Format, readStored, writeStored } from "../../platform/store.ts";
import { pathToWrite, recordName } from "../folder.ts";
import { checkRecord } from "./read.ts";
import type { TrailRecord } from "./schema.ts";

/** Private to the user, like the transcripts that it quotes. */
const RECORD: Format<TrailRecord> = {
  holds: "a session's trail",
  forPeople: true,
  secret: true,
  unversioned: true,
  parser: (fields) => checkRecord(fields, "It"),
};

/** Reads, changes and writes a record under a lock: critics, the close and the audit can all arrive at once. */
export function updateRecord(
  project: Project,
  sessionId: string,
  change: (stored: TrailRecord | undefined) => TrailRecord,
): Promise<TrailRecord> {
  const name = recordName(sessionId);
  stateFolder();
  return withLock(projectStatePath(project, "trail", `${name}.lock`), () => {
    const path = pathToWrite(project, name);
    const record: TrailRecord = { v: 1, ...change(readStored(path, RECORD)) };
    writeStored(path, RECORD, record);
    return record;
  });
}
