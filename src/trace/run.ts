import { join } from "node:path";
import { existingPath } from "../headless/gate.ts";
import { fileFault, UserError } from "../platform/errors.ts";
import { isFile, isFolder } from "../platform/files.ts";
import { realPath } from "../platform/project.ts";
import { type Format, writeStored } from "../platform/store.ts";
import type { OwnedFile } from "./boundary.ts";
import { CALL_LOG, callLogAttempts } from "./call-log.ts";
import { manifestAttempts, type WorkerAttempt } from "./manifest.ts";
import { MANIFEST } from "./manifest-format.ts";

export interface Run {
  /** The real path of the run folder; unset for loose files. */
  folder?: string;
  attempts: WorkerAttempt[];
}

function runIn(folder: string): Run {
  const [listed, logged] = [manifestAttempts(folder), callLogAttempts(folder)];
  if (!listed && !logged)
    throw new UserError(`${folder} holds neither ${MANIFEST} nor ${CALL_LOG}`, "Give a run folder, or trace files");
  return { folder, attempts: [...(logged ?? []), ...(listed ?? [])] };
}

function looseFile(path: string): OwnedFile {
  if (isFile(path)) return { path: realPath(path) };
  if (isFolder(path)) return { reason: "it is a folder, and a run folder is scanned alone" };
  return { reason: existingPath(path) ? "it is not a regular file" : "there is no such file" };
}

/** One run folder, or files that are one attempt each. */
export function openRun(paths: string[]): Run {
  const [first = ""] = paths;
  if (paths.length === 1 && isFolder(first)) return runIn(realPath(first));
  if (!paths.some(existingPath))
    throw new UserError(`Cannot read ${first}: there is no such file`, "Give a run folder, or trace files");
  return { attempts: paths.map((path) => ({ id: path, trace: path, file: looseFile(path), companions: [] })) };
}

const REPORT: Format<object> = { holds: "a report on a run", cache: true, forPeople: true, parser: (fields) => fields };

/** Saves a report in the run folder. A folder that cannot be written costs only the copy. */
export function saveEvidence({ folder }: Run, name: string, report: object, warn: (text: string) => void): void {
  if (!folder) return;
  try {
    writeStored(join(folder, name), REPORT, report);
  } catch (error) {
    warn(`${name} was not saved in ${folder}: ${fileFault(error)}`);
  }
}
