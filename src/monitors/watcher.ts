// One monitor's cycle: find the session, poll, assess, and say what is due.
import type { Config } from "../config/schema.ts";
import { GitHub } from "../github/client.ts";
import { defaultHost } from "../github/hosts.ts";
import { findPointer, type Pointer } from "../platform/pointer.ts";
import { counted } from "../platform/text.ts";
import { findTranscript } from "../session/locate.ts";
import { Memory } from "./memory.ts";
import { MINUTE, type Monitor, type Nudge } from "./monitor.ts";
import { type MonitorRound, noToken, type Obstacle, observe } from "./observe.ts";
import { sceneOf } from "./scene.ts";

/** The rest stay due, and come in the next cycle. */
const MAX_NUDGES_IN_LINE = 10;

export interface WatcherContext {
  cwd: string;
  env: NodeJS.ProcessEnv;
  hostPid?: number;
  clock(): number;
}

export interface CycleOutcome {
  state: Obstacle["state"] | "off" | "no-pointer" | "nothing-due" | "waiting" | "due";
  reason: string;
  line?: string;
}

function lineOf(monitor: Monitor, nudges: Nudge[]): string {
  const steps = new Set(nudges.map(({ step }) => step));
  return `session-audit ${monitor.name}: ${nudges.map(({ fact }) => fact).join("; ")}. Next step: ${[...steps].join("; ")}.`;
}

function nothingDue(monitor: Monitor, { nudges, watched }: MonitorRound): CycleOutcome {
  const said = nudges.length > 0 ? `, ${counted(nudges.length, "condition")} already reported` : "";
  const items = counted(watched, monitor.field === "issue" ? "issue" : "pull request");
  return {
    state: "nothing-due",
    reason: `nothing due: ${watched + nudges.length > 0 ? `watching ${items}${said}` : monitor.whenEmpty}`,
  };
}

async function awaitsAnswer(pointer: Pointer): Promise<boolean> {
  const transcript = findTranscript(pointer);
  return transcript !== undefined && (await import("./open-question.ts")).questionIsOpen(transcript);
}

export class Watcher {
  private readonly monitor: Monitor;
  private readonly around: WatcherContext;
  private readonly github: GitHub;
  private memory?: Memory;

  constructor(monitor: Monitor, around: WatcherContext) {
    this.monitor = monitor;
    this.around = around;
    this.github = new GitHub(around.env, around.clock);
  }

  /** With `preview`, a line that is due is not counted as said, and a token is looked for before one is needed. */
  async cycle(config: Config, mode: "speak" | "preview" = "speak"): Promise<CycleOutcome> {
    const { monitor, github } = this;
    const { cwd, env, hostPid, clock } = this.around;
    if (!config.packs.monitors) return { state: "off", reason: "off: set `packs.monitors: true` in the config" };
    const now = clock();
    const pointer = findPointer(cwd, now, hostPid);
    if (!pointer)
      return { state: "no-pointer", reason: "no pointer: no session has run in this folder in the last 24 hours" };
    if (this.memory?.sessionId !== pointer.sessionId) this.memory = new Memory(pointer.sessionId, monitor.name);

    const scene = sceneOf(pointer, config, env, now);
    const seen = await observe(monitor, scene, github);
    const due = this.memory
      .due(seen.nudges, now, config.monitors.cooldownMinutes * MINUTE)
      .slice(0, MAX_NUDGES_IN_LINE);
    const held = due.length > 0 && (await awaitsAnswer(pointer));
    if (mode === "speak") this.memory.record(seen.nudges, held ? [] : due, now);

    if (held)
      return { state: "waiting", reason: "waiting: a line is due, but the agent's question to the user is open" };
    if (due.length > 0) return { state: "due", reason: "a line is due", line: lineOf(monitor, due) };
    if (seen.obstacle) return seen.obstacle;
    if (mode === "preview" && seen.watched === 0) {
      const host = scene.repository()?.host ?? defaultHost(env);
      if (!github.hasToken(host)) return noToken(host);
    }
    return nothingDue(monitor, seen);
  }
}
