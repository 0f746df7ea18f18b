import { renameSync } from "node:fs";
import { UserError } from "../../platform/errors.ts";
import { readText } from "../../platform/files.ts";
import { stateFolder } from "../../platform/folders.ts";
import { asNumber, asObject, parseJson } from "../../platform/json.ts";
import { withLock } from "../../platform/lock.ts";
import { type Project, projectStatePath } from "../../platform/project.ts";
import { recordName, trailPath, writeInTrail } from "../folder.ts";
import { readRecord } from "./read.ts";
import type { TrailRecord } from "./schema.ts";

/** A record that cannot be read is set aside, never overwritten. */
function readOrSetAside(path: string): TrailRecord | undefined {
  try {
    return readRecord(path);
  } catch {
    const version = asNumber(asObject(parseJson(readText(path) ?? "")).v) ?? 1;
    if (version > 1) throw new UserError(`${path} was written by a newer version`, "Update session-audit");
    renameSync(path, `${path}.${Date.now()}.corrupt`);
    return undefined;
  }
}

/** Reads, changes and writes a record under a lock: critics, the close and the audit can all arrive at once. */
export function updateRecord(
  project: Project,
  sessionId: string,
  change: (stored: TrailRecord | undefined) => TrailRecord,
): Promise<TrailRecord> {
  const name = recordName(sessionId);
  stateFolder();
  return withLock(projectStatePath(project, "trail", `${name}.lock`), () => {
    const record: TrailRecord = { v: 1, ...change(readOrSetAside(trailPath(project, name))) };
    writeInTrail(project, name, `${JSON.stringify(record, null, 2)}\n`);
    return record;
  });
}
