import { Argument, type Command } from "commander";
import { MONITORS } from "../../monitors/list.ts";
import type { Monitor } from "../../monitors/monitor.ts";
import { type CycleOutcome, Watcher } from "../../monitors/watcher.ts";
import { hostPid } from "../../platform/pointer.ts";
import { configFor } from "../config.ts";
import { defineCommand, defineGroup, workingFolder } from "../define.ts";
import { respond, table } from "../output.ts";

interface Options {
  cwd?: string;
  json?: boolean;
}

interface Report extends CycleOutcome {
  name: string;
  active: boolean;
}

/** Whether it can speak. Without a board, that holds for a monitor that also looks at this machine. */
function isActive(monitor: Monitor, { state }: CycleOutcome): boolean {
  return state === "no-board" ? monitor.assessLocally !== undefined : ["due", "waiting", "nothing-due"].includes(state);
}

async function runCycles(
  only: string | undefined,
  options: Options,
  mode: "speak" | "preview",
): Promise<{ monitors: Report[] }> {
  const cwd = workingFolder(options);
  const config = configFor(cwd);
  // Another folder is asked about for its own session, not for the one in which this command runs.
  const around = { cwd, env: process.env, hostPid: options.cwd ? undefined : hostPid(), clock: Date.now };
  const reports = MONITORS.filter(({ name }) => name === (only ?? name)).map(async (monitor): Promise<Report> => {
    const outcome = await new Watcher(monitor, around).cycle(config, mode);
    return { name: monitor.name, active: isActive(monitor, outcome), ...outcome };
  });
  return { monitors: await Promise.all(reports) };
}

function withTarget(command: Command): Command {
  const names = MONITORS.map(({ name }) => name);
  return command
    .addArgument(new Argument("[monitor]", "only this one").choices(names))
    .option("--cwd <dir>", "the project's folder");
}

export function register(program: Command): void {
  const group = defineGroup(program, {
    usage: "monitors",
    summary: "Look at the background monitors",
    example: "monitors status",
  });

  withTarget(
    defineCommand(group, { usage: "status", summary: "Say why each monitor is silent", example: "monitors status" }),
  ).action(async (only: string | undefined, options: Options) => {
    respond(options, await runCycles(only, options, "preview"), ({ monitors }) =>
      table(
        ["Monitor", "Active", "Reason"],
        monitors.map(({ name, active, reason, line }) => [name, active ? "yes" : "no", line ? `due: ${line}` : reason]),
      ),
    );
  });

  withTarget(
    defineCommand(group, {
      usage: "once",
      summary: "Run one cycle and print what is due",
      example: "monitors once pr-settlement",
    }),
  ).action(async (only: string | undefined, options: Options) => {
    respond(options, await runCycles(only, options, "speak"), ({ monitors }) =>
      monitors.map(({ name, reason, line }) => line ?? `${name} is silent (${reason})`).join("\n"),
    );
  });
}
