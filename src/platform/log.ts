import { appendFileSync, renameSync, statSync } from "node:fs";
import { errorMessage } from "./errors.ts";
import { stateFolder, statePath } from "./folders.ts";

const MAX_LOG_BYTES = 256 * 1024;

export function logPath(): string {
  return statePath("faults.log");
}

/** One line in the plugin's own log, which `doctor` shows. It never throws. */
export function logFault(where: string, error: unknown): void {
  try {
    stateFolder();
    const path = logPath();
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameSync(path, `${path}.1`);
    const message = errorMessage(error).replace(/\s+/g, " ").slice(0, 500);
    appendFileSync(path, `${new Date().toISOString()} ${where}: ${message}\n`);
  } catch {
    // With no writable log there is nowhere left to say it.
  }
}
