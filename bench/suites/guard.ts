import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "../../src/platform/files.ts";
import { writeProject } from "../history/project.ts";
import { MB } from "../history/workload.ts";
import { writeTranscript } from "../history.ts";
import { NODE_START, PLUGIN, type Row, timesOf } from "../measure.ts";
import { timeRow } from "../rows.ts";

const SETUPS = [
  { checks: 50, size: 1 },
  { checks: 100, size: 1 },
  { checks: 100, size: 100 },
];
const TRIES = 101;
const GOAL = 2.5;

function guardedProject(cwd: string, checks: number): void {
  const modes = writeProject(cwd, checks).map((id) => `  ${id}: deny\n`);
  writeAtomic(join(cwd, ".git/HEAD"), "ref: refs/heads/work\n");
  writeAtomic(join(cwd, ".config/session-audit/config.yml"), `guard:\n${modes.join("")}`);
}

export async function measure(scratch: string): Promise<Row[]> {
  const env = { HOME: scratch, TMPDIR: scratch };
  const args = [join(PLUGIN, "dist/hook-guard.cjs")];
  let records = 0;

  return SETUPS.flatMap(({ checks, size }) => {
    const cwd = join(scratch, `project-${checks}`);
    guardedProject(cwd, checks);
    const edit = { file_path: join(cwd, "src/cart.ts"), old_string: "let a;", new_string: "const a = total(cart);" };
    const calls = {
      "a command": { name: "Bash", input: { command: "git status && pnpm test" } },
      "an edit": { name: "Edit", input: edit },
    };
    const path = join(scratch, `${checks}-${size}.jsonl`);
    writeTranscript(path, size * MB, { cwd, start: Date.UTC(2026, 0, 1) });
    spawnSync(process.execPath, [join(PLUGIN, "dist/worker-guard-catch-up.cjs"), path, cwd], { env });
    const asking = (name: string, input: object): string =>
      JSON.stringify({ hook_event_name: "PreToolUse", tool_name: name, tool_input: input, cwd, transcript_path: path });
    const forbidden = asking("Bash", { command: "make task0" });
    const { stdout } = spawnSync(process.execPath, args, { env, input: forbidden, encoding: "utf8" });
    if (!stdout.includes('"deny"')) throw new Error("the guard did not deny a forbidden command");
    const append = (type: string, block: object): void => {
      records += 1;
      const timestamp = new Date(Date.UTC(2030, 0, 1, 0, records)).toISOString();
      const message = { role: type, content: [block] };
      appendFileSync(path, `${JSON.stringify({ type, uuid: `new-${records}`, timestamp, message })}\n`);
    };
    return Object.entries(calls).map(([what, { name, input }]) => {
      // As in a live session, each call finds the one before it to read, and a new place to store.
      const prepare = (): void => {
        const id = `call-${records}`;
        append("assistant", { type: "tool_use", id, name, input });
        append("user", { type: "tool_result", tool_use_id: id, content: "Done" });
      };
      const times = timesOf(
        { guard: { args, env, cwd, input: asking(name, input), prepare }, node: NODE_START },
        TRIES,
      );
      const work = `The guard with ${checks} checks, before ${what}, in a session of ${size} MB`;
      return timeRow(work, GOAL, "Node's start", times.guard, times.node);
    });
  });
}
