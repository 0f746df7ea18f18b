import { isFile } from "../platform/files.ts";
import { findProject, guardLogPath } from "../platform/project.ts";
import { pruneProgress } from "./progress.ts";
import { guardMayBeOn } from "./switch.ts";

/** The guards that a start finds hold for that session, whose first record may be older than this hook. */
const START_TAKES_MS = 3000;

/** The guard's part of a session's start. Where the user can be told, it gives word of any guard that is lost. */
export async function guardAtStart(folder: string, canTell: boolean): Promise<string | undefined> {
  pruneProgress();
  const started = Date.now() - START_TAKES_MS;
  if (guardMayBeOn(folder)) return (await import("./standing.ts")).reviewGuards(folder, canTell, started);
  if (isFile(guardLogPath(findProject(folder))))
    await (await import("../config/guard-log.ts")).noteGuards(folder, [], started);
  return undefined;
}
