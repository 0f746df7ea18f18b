// A runner that keeps `calls/run.json` in place of a manifest: `calls[ID][HASH].attempts[]`.
import { join } from "node:path";
import { UserError } from "../platform/errors.ts";
import { asArray, asObject, asString, isObject, type JsonObject } from "../platform/json.ts";
import { type OwnedFile, ownedFile } from "./boundary.ts";
import { ownedFiles, readJsonObject, type WorkerAttempt } from "./manifest.ts";

export const CALL_LOG = "calls/run.json";

// By name, since other files of a launch can hold the worker's environment.
const COMPANIONS = ["stderr.log", "prompt.md", "prompt.txt"];

/** A launch's folder may be given from the run folder, from `calls`, or by its name alone. */
function launchFile(folder: string, launchDir: string, name: string): OwnedFile {
  const launches = join(folder, "calls", "launches");
  const named = `${launchDir}/${name}`;
  if (/^launches[\\/]/.test(launchDir)) return ownedFile(join(folder, "calls"), named, launches);
  return ownedFile(/[\\/]/.test(launchDir) ? folder : launches, named, launches);
}

function attemptOf(entry: JsonObject, fallbackId: string, folder: string): WorkerAttempt {
  const known = { id: asString(entry.launch_id) ?? fallbackId, status: asString(entry.status) };
  const launchDir = asString(entry.launch_dir);
  if (!launchDir)
    return { ...known, file: { reason: `its entry in ${CALL_LOG} has no \`launch_dir\`` }, companions: [] };
  return {
    ...known,
    trace: `${launchDir}/stdout.log`,
    file: launchFile(folder, launchDir, "stdout.log"),
    companions: ownedFiles(COMPANIONS.map((name) => launchFile(folder, launchDir, name))),
  };
}

/** Undefined where the folder has no such log. */
export function callLogAttempts(folder: string): WorkerAttempt[] | undefined {
  const path = join(folder, CALL_LOG);
  const log = readJsonObject(path);
  if (!log) return undefined;
  if (!isObject(log.calls)) throw new UserError(`${path} has no \`calls\``, "Name the trace files instead");
  return Object.entries(log.calls).flatMap(([call, versions]) =>
    Object.values(asObject(versions))
      .flatMap((version) => asArray(asObject(version).attempts))
      .map((entry, index) => attemptOf(asObject(entry), `${call}-${index + 1}`, folder)),
  );
}
