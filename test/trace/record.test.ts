import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLAUDE, hostEnv } from "../support/host.ts";
import { call, inOrder, startModel } from "../support/model.ts";
import { CLI, cli } from "../support/run.ts";
import { scratchEnv, scratchFolder, writeFiles } from "../support/scratch.ts";

const traced = (folder, script, flags = []) => [
  "trace",
  "run",
  "--dir",
  folder,
  ...flags,
  "--",
  process.execPath,
  "-e",
  script,
];
const attemptsIn = (folder) => JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")).attempts;
const start = (args) => spawn(process.execPath, [CLI, ...args], { env: scratchEnv(), cwd: homedir() });

test("the real host reports success, and the refusal is told", async () => {
  const model = await startModel(inOrder(call("Bash", { command: "touch new.txt" })));
  const worker = [CLAUDE, "-p", "Tidy", "--output-format", "stream-json", "--verbose", "--permission-mode", "default"];
  const { code, stdout, stderr } = await cli(["trace", "run", "--", ...worker], {
    env: hostEnv(model),
    cwd: scratchFolder(),
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining("1 of 1 tool call failed (1 denied)")]);
  expect(readFileSync(join(/Recorded in (.+)/.exec(stderr)[1], "launches/a1/stdout.log"), "utf8")).toBe(stdout);
});

test("input, output and status pass through", async () => {
  const folder = join(scratchFolder(), "new run");
  const input = "é\x1b[1m".repeat(200_000);
  const ended = await cli(
    traced(folder, 'process.stdin.pipe(process.stdout); console.error("note"); process.exitCode = 7'),
    { input },
  );
  expect([ended.code, ended.stdout === input, ended.stderr]).toEqual([
    7,
    true,
    expect.stringMatching(/^note\n.*Failures are unknown/),
  ]);
  expect(attemptsIn(folder)).toMatchObject([{ id: "a1", status: "failed", exit_code: 7 }]);
});

test("workers that share a folder each get an attempt, and other fields stay", async () => {
  const folder = scratchFolder({
    "manifest.json": JSON.stringify({ v: 1, attempts: [{ id: "a2", trace: "old", note: "kept" }] }),
  });
  await Promise.all([1, 2, 3].map(() => cli(traced(folder, ""))));
  expect(attemptsIn(folder).map(({ id, status, note }) => `${id} ${status ?? note}`)).toEqual([
    "a2 kept",
    "a3 completed",
    "a4 completed",
    "a5 completed",
  ]);
});

test.each([
  ['process.on("SIGTERM", () => process.exit(9));', [9, null], "failed"],
  ["", [null, "SIGTERM"], "interrupted"],
])("a signal reaches the worker %j", async (handler, ending, status) => {
  const folder = scratchFolder();
  const child = start(traced(folder, `${handler} console.log("up"); setTimeout(() => {}, 20000)`));
  await once(child.stdout, "data");
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual(ending);
  expect(attemptsIn(folder)[0].status).toBe(status);
});

test("a closed pipe reaches the worker", async () => {
  const child = start(
    traced(
      scratchFolder(),
      'process.stdout.on("error", () => process.exit(5)); setInterval(() => console.log("more"), 5)',
    ),
  );
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await once(child, "exit")).toEqual([5, null]);
});

test("a process that the worker leaves behind is not waited for", async () => {
  const script =
    'const c = require("child_process").spawn("sleep", ["600"], { stdio: "inherit" }); c.unref(); console.log(c.pid)';
  const { code, stdout } = await cli(traced(scratchFolder(), script));
  expect([code, process.kill(Number(stdout))]).toEqual([0, true]);
});

test("no fault of the audit changes the status", async () => {
  const failing = 'console.log(JSON.stringify({ type: "result", is_error: true })); process.exitCode = 3';
  const broken = scratchFolder({ "manifest.json": "{" });
  expect(await cli(traced(broken, failing))).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("not fully recorded"),
  });
  expect(readFileSync(join(broken, "manifest.json"), "utf8")).toBe("{");
  for (const config of ["analyzer:\n  program: ~/none\n", "analyzer: ["]) {
    writeFiles(homedir(), { ".config/session-audit/config.yml": config });
    expect(await cli(traced(scratchFolder(), failing, ["--analyze"]))).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("Analysis failed"),
    });
  }
});

test("a missing program exits as in a shell", async () => {
  expect(await cli(["trace", "run", "--", "./none"])).toMatchObject({
    code: 127,
    stderr: expect.stringContaining("Cannot start ./none"),
  });
});
