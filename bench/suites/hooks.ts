import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { listFolder, writeAtomic } from "../../src/platform/files.ts";
import type { JsonObject } from "../../src/platform/json.ts";
import { NODE_START, PLUGIN, type Row, timesOf } from "../measure.ts";
import { timeRow } from "../rows.ts";

const TRIES = 101;
const GOAL = 1.25;

/** The host starts these only for an audit, a compile or a session's summary, so they always have work. */
const NEVER_IDLE = ["hook-auditor-start.cjs", "hook-auditor-stop.cjs", "hook-compiler.cjs", "hook-pre-close.cjs"];

export async function measure(scratch: string): Promise<Row[]> {
  const cwd = join(scratch, "project");
  const env: Record<string, string> = { HOME: join(scratch, "home"), TMPDIR: join(scratch, "tmp") };
  for (const folder of Object.values(env)) mkdirSync(folder);
  writeAtomic(join(cwd, ".git/HEAD"), "ref: refs/heads/main\n");
  const call: JsonObject = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "ls" } };
  const input = JSON.stringify({ ...call, session_id: "idle", cwd, transcript_path: join(scratch, "none.jsonl") });

  // A session's start leaves a file for each host process of the last day, so the tries stand for ten of them.
  let tries = 0;
  const prepare = (): void => {
    tries += 1;
    env.CLAUDE_PID = `${1 + (tries % 10)}`;
  };

  const hooks = listFolder(join(PLUGIN, "dist")).filter(
    (name) => name.startsWith("hook-") && !NEVER_IDLE.includes(name),
  );
  return hooks.map((name) => {
    const { hook, node } = timesOf(
      { hook: { args: [join(PLUGIN, "dist", name)], env, cwd, input, prepare }, node: NODE_START },
      TRIES,
    );
    return timeRow(
      `The ${name.replace(/^hook-|\.cjs$/g, "")} hook with nothing to do`,
      GOAL,
      "Node's start",
      hook,
      node,
    );
  });
}
