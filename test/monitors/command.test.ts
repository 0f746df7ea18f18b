import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { pull } from "../support/graphql.ts";
import { cli, PLUGIN } from "../support/run.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import { until } from "../support/tmux.ts";
import { configure, item, session } from "./setup.ts";

const LINE = "session-audit pr-settlement: PR #7 was merged. Next step: tell the user that it has landed.";
const merged = (config) =>
  session("pr-settlement", { tracked: [item("opened", 7)], pulls: { 7: pull({ state: "MERGED" }) }, config });

async function status(cwd, env) {
  const { monitors } = (await cli(["monitors", "status", "--json", "--cwd", cwd], { env })).json();
  return monitors.map(({ name, active, reason }) => `${name} ${active} ${reason.split(":")[0]}`);
}

test("status says why each monitor is silent", async () => {
  const all = (reason) => ["board-hygiene", "pr-settlement", "bug-triage"].map((name) => `${name} false ${reason}`);
  const { cwd, env, github } = await session("pr-settlement");
  expect(await status(scratchFolder(), env)).toEqual(all("no pointer"));
  expect(await status(cwd, {})).toEqual(["board-hygiene true no board", ...all("no token for github.test").slice(1)]);
  expect((await status(cwd, env)).slice(1)).toEqual(["pr-settlement true nothing due", "bug-triage true nothing due"]);
  writeFiles(cwd, { ".config/gdlc/config.yml": "packs:\n  monitors: false\n" });
  expect(await status(cwd, env)).toEqual(all("off"));
  expect(github.requests).toEqual([]);
});

test("status uses up no line, and once does", async () => {
  const { cwd, env } = await merged();
  const output = async (name) => (await cli(["monitors", name, "pr-settlement"], { cwd, env })).stdout;
  expect(await output("status")).toContain(LINE);
  expect(await output("once")).toBe(`${LINE}\n`);
  expect(await output("once")).toBe(
    "pr-settlement is silent (nothing due: watching 1 pull request, 1 condition already reported)\n",
  );
});

test("an unknown monitor and an unsafe endpoint are named", async () => {
  const { cwd, github } = await merged();
  expect(await cli(["monitors", "once", "prs"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("pr-settlement"),
  });
  configure(github, { monitors: { endpoints: { "github.test": "http://elsewhere.test/graphql" } } });
  expect(await cli(["monitors", "status"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("must be an https address"),
  });
});

test("the process outlives its folder, and ends with its host", async () => {
  const { cwd, env, github } = await merged({ monitors: { initialDelaySeconds: 0, pollSeconds: 0.05 } });
  const host = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"]);
  const args = [join(PLUGIN, "dist/monitor.cjs"), "pr-settlement"];
  const monitor = spawn(process.execPath, args, { cwd, env: { ...env, CLAUDE_PID: host.pid } });
  onTestFinished(() => [host, monitor].map((child) => child.kill()));
  const [output, errors, ended] = [monitor.stdout.toArray(), monitor.stderr.toArray(), once(monitor, "exit")];
  await until(() => github.requests.length > 1);
  rmSync(cwd, { recursive: true });
  const asked = github.requests.length;
  await until(() => github.requests.length > asked + 2);
  host.kill("SIGKILL");
  expect([await ended, (await output).join(""), await errors]).toEqual([[0, null], `${LINE}\n`, []]);
});
