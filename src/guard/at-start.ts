import { pruneProgress } from "./progress.ts";
import { guardMayBeOn } from "./switch.ts";

/** The guard's part of a session's start. Where the user can be told, it gives word of any guard that is lost. */
export async function guardAtStart(folder: string, canTell: boolean): Promise<string | undefined> {
  pruneProgress();
  return guardMayBeOn(folder) ? (await import("./standing.ts")).reviewGuards(folder, canTell) : undefined;
}
