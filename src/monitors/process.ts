// A monitor as a child process of the host.
import { homedir } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { logFault } from "../platform/log.ts";
import { hostPid } from "../platform/pointer.ts";
import { isAlive } from "../platform/processes.ts";
import type { LoopSurroundings } from "./loop.ts";

const HOST_CHECK_MS = 2000;

/** Leaves the folder, too: Windows cannot delete one in which a process stands. */
function takeWorkingFolder(): string {
  let folder = process.env.CLAUDE_PROJECT_DIR ?? homedir();
  try {
    folder = process.cwd();
    process.chdir(homedir());
  } catch {
    // Either folder may be gone already.
  }
  return folder;
}

export function processSurroundings(name: string): LoopSurroundings {
  const host = hostPid() ?? process.ppid;
  process.on("uncaughtException", (error) => logFault(`monitor ${name}`, error));
  // With the pipe closed, nobody is left to read a line.
  process.stdout.on("error", () => process.exit(0));
  return {
    cwd: takeWorkingFolder(),
    env: process.env,
    hostPid: host,
    clock: Date.now,
    random: Math.random,
    say: (line) => process.stdout.write(`${line}\n`),
    async sleep(ms): Promise<boolean> {
      for (let left = ms; left > 0 && isAlive(host); left -= HOST_CHECK_MS) await delay(Math.min(left, HOST_CHECK_MS));
      return isAlive(host);
    },
  };
}
