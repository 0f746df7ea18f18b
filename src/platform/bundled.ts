import { spawn } from "node:child_process";
import { join } from "node:path";
import { stateFolder } from "./folders.ts";
import { logFault } from "./log.ts";

/** The built file of an entry point: `worker-report` for src/cli/workers/report.ts. All sit in one folder. */
export function bundledScript(name: string): string {
  return join(import.meta.dirname, `${name}.cjs`);
}

/** Starts an entry point that outlives this process and its host. */
export function startDetached(name: string, args: string[]): void {
  const options = { detached: true, stdio: "ignore", windowsHide: true, cwd: stateFolder() } as const;
  const child = spawn(process.execPath, [bundledScript(name), ...args], options);
  child.on("error", (error) => logFault(name, error));
  child.unref();
}
