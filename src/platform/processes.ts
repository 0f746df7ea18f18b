import { readFileSync } from "node:fs";
import { errorCode } from "./errors.ts";

export function isAlive(pid: number): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** On Linux, the clock tick at which a process began: another with the same id has another. */
export function startMark(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return state === "Z" ? "ended" : fields[18];
  } catch {
    return undefined;
  }
}

/** When a process began, to the second, where there is a `ps` to ask. */
export async function startedAt(pid: number): Promise<number | undefined> {
  const { spawnSync } = await import("node:child_process");
  const env = { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" };
  const { stdout } = spawnSync("ps", ["-o", "lstart=", "-p", `${pid}`], { env, encoding: "utf8", windowsHide: true });
  return stdout?.trim() ? Date.parse(`${stdout.trim()} UTC`) || undefined : undefined;
}
