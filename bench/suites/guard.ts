import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "../../src/platform/files.ts";
import { PROJECT_RULES, writeTranscript } from "../history.ts";
import { CLI, type Job, medianTimes, PLUGIN, type Row } from "../measure.ts";

const MB = 1024 * 1024;
const RULES = 50;
const TRIES = 21;
const GOAL = 2.5;

function guardEveryRule(cwd: string, env: Record<string, string>): void {
  const guardable = (): string[] => {
    const { stdout } = spawnSync(process.execPath, [CLI, "guard", "--json"], { cwd, env, encoding: "utf8" });
    const { guards }: { guards: { id: string }[] } = JSON.parse(stdout);
    return guards.map(({ id }) => id);
  };
  writeAtomic(join(cwd, "CLAUDE.md"), PROJECT_RULES);
  const wordings = ["Never run `make task#`.", "Never edit `lib/part#/`.", "Never use `legacyCall#()`."];
  const more = Array.from(
    { length: RULES - guardable().length },
    (_, n) => `- ${wordings[n % 3]?.replace("#", String(n))}\n`,
  );
  writeAtomic(join(cwd, "CLAUDE.md"), PROJECT_RULES + more.join(""));
  const ids = guardable();
  if (ids.length !== RULES) throw new Error(`${ids.length} rules can be guarded, not ${RULES}`);
  writeAtomic(join(cwd, ".config/session-audit/config.yml"), `guard:\n${ids.map((id) => `  ${id}: deny\n`).join("")}`);
}

export async function measure(scratch: string): Promise<Row[]> {
  const cwd = join(scratch, "project");
  const env = { HOME: join(scratch, "home"), TMPDIR: join(scratch, "tmp") };
  for (const folder of Object.values(env)) mkdirSync(folder);
  writeAtomic(join(cwd, ".git/HEAD"), "ref: refs/heads/work\n");
  guardEveryRule(cwd, env);

  const jobs: Record<string, Job> = { bare: { args: ["-e", ""], env, cwd } };
  for (const size of [1, 100]) {
    const path = join(scratch, `${size}.jsonl`);
    writeTranscript(path, size * MB, { cwd, start: Date.UTC(2026, 0, 1) });
    spawnSync(process.execPath, [join(PLUGIN, "dist/worker-guard-catch-up.cjs"), path, cwd], { env });
    const call = (command: string): string =>
      JSON.stringify({
        hook_event_name: "PreToolUse",
        tool_name: "Bash",
        tool_input: { command },
        cwd,
        transcript_path: path,
      });
    const args = [join(PLUGIN, "dist/hook-guard.cjs")];
    const { stdout } = spawnSync(process.execPath, args, { env, input: call("npm install"), encoding: "utf8" });
    if (!stdout.includes('"deny"')) throw new Error("the guard did not deny a forbidden command");
    let calls = 0;
    // As in a live session, each call finds a new record to read and a new place to store.
    const prepare = (): void => {
      calls += 1;
      const message = { role: "assistant", content: [{ type: "text", text: "Next, the status." }] };
      const timestamp = new Date(Date.UTC(2030, 0, 1, 0, calls)).toISOString();
      appendFileSync(path, `${JSON.stringify({ type: "assistant", uuid: `new-${calls}`, timestamp, message })}\n`);
    };
    jobs[`${size} MB`] = { args, env, cwd, input: call("git status && pnpm test"), prepare };
  }
  const { bare = 0, ...times } = medianTimes(jobs, TRIES);
  return Object.entries(times).map(([size, ms]) => ({
    work: `The guard with ${RULES} rules, in a session of ${size}`,
    goal: `${GOAL} x \`node -e ''\``,
    measured: `${(ms / bare).toFixed(2)} x (${ms.toFixed(0)} ms)`,
    holds: ms <= GOAL * bare,
  }));
}
