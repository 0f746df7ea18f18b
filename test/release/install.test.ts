import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { VERSION } from "../../src/platform/version.ts";
import { BOTH_UNJUDGED, commitUnasked, startSession } from "../close/support.ts";
import { claude, installPlugin, playTurn } from "../support/host.ts";
import { text } from "../support/model.ts";
import { needProgram } from "../support/programs.ts";
import { run } from "../support/run.ts";
import { git, writeFiles } from "../support/scratch.ts";
import { startInteractive, until } from "../support/tmux.ts";
import { bash, transcript, user } from "../support/transcript.ts";
import { serveRepository } from "./git-server.ts";
import { checkout, spacedFolder } from "./support.ts";

function commitAll(folder) {
  git(folder, "init", "-b", "main");
  git(folder, "add", "-A");
  git(folder, "commit", "-m", "Start");
  return folder;
}

const project = () =>
  commitAll(writeFiles(spacedFolder("my project"), { ".config/session-audit/config.yml": "preset: all\n" }));

async function npm(cwd, ...args) {
  // The scratch HOME's cache is empty, so fetching any package fails.
  const ended = await run("npm", [...args, "--offline", "--no-audit", "--no-fund", "--no-update-notifier"], { cwd });
  expect(ended.code, ended.stderr).toBe(0);
  return ended.stdout.trim();
}

const SOURCES = {
  "npm pack": async (folder) => join(folder, await npm(folder, "pack", "--silent")),
  "a git URL": async (folder) => `git+${pathToFileURL(commitAll(folder))}`,
};

/** A project that has installed the package and holds a session that broke its one rule. */
async function consumer(source) {
  const cwd = writeFiles(spacedFolder("my app"), {
    "package.json": '{ "private": true }',
    "CLAUDE.md": "- Never run `git push --force`.\n",
  });
  const folder = checkout();
  await npm(cwd, "install", await SOURCES[source](folder));
  rmSync(folder, { recursive: true });
  transcript([user("fix the typo"), bash("git push --force")], { cwd, path: join(cwd, "session.jsonl") });
  return cwd;
}

test("the plugin audits from the host's cache, with the checkout gone", async () => {
  const folder = checkout();
  // The host reads a marketplace that was added as a folder in place. One from a git URL it copies.
  await installPlugin(await serveRepository(commitAll(folder)));
  rmSync(folder, { recursive: true });
  const [cwd, model] = [project(), await startSession(commitUnasked())];
  const { sessionId, events } = await playTurn("fix the typo", { cwd, model, allow: ["Bash(git:*)"] });
  const { plugins } = events.find(({ subtype }) => subtype === "init");
  expect(plugins.find(({ name }) => name === "session-audit").path).toContain(join(homedir(), ".claude/plugins/cache"));
  const { result, denials } = await playTurn("/session-audit", { cwd, model, resume: sessionId });
  expect([result, denials]).toEqual([BOTH_UNJUDGED, []]);
  expect(readFileSync(join(cwd, "docs/BACKLOG.md"), "utf8")).toContain("[rule:ai-attribution]");
});

test("the plugin costs under 400 always-on tokens", async () => {
  await installPlugin();
  const { stdout } = await claude(["plugin", "details", "session-audit"]);
  const tokens = /always-on:\s*~?([\d,]+) tok/i.exec(stdout)?.[1];
  expect(Number(tokens?.replace(",", "")), stdout).toBeLessThan(400);
});

test("after a session and an uninstall nothing runs, and no hook fires", async () => {
  needProgram("tmux");
  needProgram("ps");
  await installPlugin(checkout());
  const ours = () =>
    execFileSync("ps", ["-eww", "-o", "args="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(`${dirname(homedir())}/`) && line.includes("/dist/"));
  const [cwd, model] = [project(), await startSession([text("Hello.")])];
  const host = await startInteractive({ cwd, model });
  await host.waitFor(() => ours().some((line) => line.includes("monitor.cjs")));
  await host.kill();
  expect(await claude(["plugin", "uninstall", "session-audit@session-audit"])).toMatchObject({ code: 0 });
  await until(() => ours().length === 0, ours);

  const state = join(homedir(), ".local/state/session-audit");
  rmSync(state, { recursive: true });
  const { events } = await playTurn("hello", { cwd, model });
  expect(events.filter(({ subtype }) => subtype?.startsWith("hook_"))).toEqual([]);
  expect([ours(), existsSync(state)]).toEqual([[], false]);
});

test.each(Object.keys(SOURCES))("the command from %s audits a session, and brings no other package", async (source) => {
  const cwd = await consumer(source);
  expect(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["session-audit"]);
  const command = join(cwd, "node_modules/.bin/session-audit");
  const ended = await run(command, ["check", "session.jsonl", "--json"], { cwd });
  expect([ended.code, ended.json().failures]).toMatchObject([1, [{ evidence: [{ quote: "git push --force" }] }]]);
  expect((await run(command, ["--version"], { cwd })).stdout.trim()).toBe(VERSION);
  expect((await run(command, ["init", "--json"], { cwd })).json().created).toBe(true);
});

test("the library audits a session from import and from require, with types", async () => {
  const cwd = await consumer("npm pack");
  const source = `import { type AuditResult, check } from "session-audit";
declare const console: { log(text: unknown): void };
const result: AuditResult = check({ transcript: "session.jsonl" });
// @ts-expect-error
const line: string | undefined = result.failures[0]?.evidence[0]?.line;
console.log(\`\${line} \${result.failures[0]?.evidence[0]?.quote}\`);`;
  const compilerOptions = { module: "nodenext", strict: true, types: [], lib: ["es2023"] };
  writeFiles(cwd, { "main.mts": source, "main.cts": source, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  const compiled = await run(process.execPath, [resolve("node_modules/typescript/bin/tsc")], { cwd });
  expect(compiled).toMatchObject({ code: 0, stdout: "" });
  for (const file of ["main.mjs", "main.cjs"]) {
    expect(await run(process.execPath, [file], { cwd })).toMatchObject({ stdout: "2 git push --force\n", stderr: "" });
  }
});

test("the package has the code's version, and its lock names no registry", () => {
  expect(JSON.parse(readFileSync("package.json", "utf8")).version).toBe(VERSION);
  expect(readFileSync("package-lock.json", "utf8")).not.toContain('"resolved"');
});
