// The loop that every monitor shares. The host never restarts a monitor, so no fault may end it.
import { DEFAULT_TIMINGS } from "../config/monitor-timings.ts";
import { errorMessage } from "../platform/errors.ts";
import { logFault } from "../platform/log.ts";
import { SECOND } from "./monitor.ts";
import { monitorConfig } from "./tracking/pack.ts";
import type { Watcher, WatcherContext } from "./watcher.ts";

/** 90 s ± 20 s, so that sessions which began together do not ask together. */
const JITTER = 2 / 9;

export interface LoopSurroundings extends WatcherContext {
  /** Resolves to false where the host went away meanwhile. */
  sleep(ms: number): Promise<boolean>;
  random(): number;
  say(line: string): void;
}

/** Loaded once the pack is on: for most users it never is. */
async function loadWatcher(name: string, around: WatcherContext): Promise<Watcher> {
  const [{ Watcher }, { MONITORS }] = await Promise.all([import("./watcher.ts"), import("./list.ts")]);
  const monitor = MONITORS.find((candidate) => candidate.name === name);
  if (!monitor) throw new Error("there is no such monitor");
  return new Watcher(monitor, around);
}

export async function runMonitor(name: string, around: LoopSurroundings): Promise<void> {
  let timings = (await monitorConfig(around.cwd).catch(() => undefined))?.monitors ?? DEFAULT_TIMINGS;
  let waitSeconds = timings.initialDelaySeconds;
  let watcher: Watcher | undefined;
  let lastFault: string | undefined;

  while (await around.sleep(waitSeconds * SECOND)) {
    let fault: string | undefined;
    try {
      const config = await monitorConfig(around.cwd);
      timings = config?.monitors ?? DEFAULT_TIMINGS;
      waitSeconds = timings.idleSeconds;
      if (!config?.packs.monitors) continue;
      watcher ??= await loadWatcher(name, around);
      const { line, state, reason } = await watcher.cycle(config);
      if (line) around.say(line);
      if (state === "failing") fault = reason;
    } catch (error) {
      fault = errorMessage(error);
    }
    if (fault && fault !== lastFault) logFault(`monitor ${name}`, fault);
    lastFault = fault;
    waitSeconds = timings.pollSeconds * (1 + JITTER * (2 * around.random() - 1));
  }
}
