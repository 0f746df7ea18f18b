import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../scripts/build/compile.ts";
import { importFaults } from "../../scripts/build/layers.ts";
import { spacedFolder } from "../release/support.ts";
import { cli, PLUGIN, run } from "../support/run.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import { transcript, user } from "../support/transcript.ts";

const DIST = join(PLUGIN, "dist");

test("the build is the same from any folder, with packages linked or real", async () => {
  const here = await compile(process.cwd());
  const [linked, real] = [spacedFolder("linked copy"), spacedFolder("real copy")];
  for (const path of ["src", "hooks", "monitors", "scripts", "package.json", "tsconfig.json"]) {
    for (const root of [linked, real]) cpSync(path, join(root, path), { recursive: true });
  }
  symlinkSync(realpathSync("node_modules"), join(linked, "node_modules"));
  for (const path of here.packages) cpSync(realpathSync(path), join(real, path), { recursive: true });
  expect(await compile(linked)).toEqual(here);
  expect(await compile(real)).toEqual(here);
});

test("what a hook loads with import() is in another file, and runs", async () => {
  const root = scratchFolder({
    "src/heavy.ts": 'export const word = "heavy code";',
    "hooks/one.ts": 'import("../src/heavy.ts").then(({ word }) => console.log(word));',
  });
  symlinkSync(realpathSync("node_modules"), join(root, "node_modules"));
  const { files } = await compile(root);
  expect(files.get("hook-one.cjs")).not.toContain("heavy code");
  writeFiles(root, Object.fromEntries(files));
  const ended = await run(process.execPath, [join(root, "hook-one.cjs")]);
  expect(ended).toMatchObject({ stdout: "heavy code\n", stderr: "" });
});

test("a guard that has its rules loads no large package but the shell parser", async () => {
  const cwd = scratchFolder({
    "CLAUDE.md": "- Never run `git push`.\n",
    "loaded.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));',
  });
  const { guards } = (await cli(["guard", "--json"], { cwd })).json();
  const { id } = guards.find((guard) => JSON.stringify(guard).includes("git push"));
  writeFiles(cwd, { ".config/session-audit/config.yml": `guard:\n  ${id}: deny\n` });
  const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "git push" } };
  const input = JSON.stringify({ ...call, cwd, transcript_path: transcript([user("fix it")], { cwd }) });
  const ask = () => run(process.execPath, ["-r", "./loaded.cjs", join(DIST, "hook-guard.cjs")], { cwd, input });
  await ask();
  const { stdout, stderr } = await ask();
  expect(stdout).toContain('"deny"');
  expect(stderr.match(/(?<=dist.)[\w-]+\.cjs/g)).toEqual(["hook-guard.cjs", "guard.cjs", "lib-unbash.cjs"]);
  expect(readFileSync(join(DIST, "guard.cjs"), "utf8")).not.toContain("$ZodError");
});

test.each([
  "guard",
  "track",
  "ledger",
  "audit-request",
  "audit-settle",
  "session-start",
  "trail-close",
  "trail-critic",
])("the idle %s hook needs no second file", async (name) => {
  const cwd = scratchFolder({ "hook.cjs": readFileSync(join(DIST, `hook-${name}.cjs`)) });
  const state = join(cwd, "state");
  mkdirSync(state);
  const input = JSON.stringify({ session_id: "s1", cwd, tool_name: "Bash", tool_input: { command: "ls" } });
  const ended = await run(process.execPath, ["hook.cjs"], { cwd, input, env: { XDG_STATE_HOME: state } });
  expect(ended).toMatchObject({ code: 0, stderr: "" });
  expect(readdirSync(state, { recursive: true }).filter((path) => path.includes("log"))).toEqual([]);
});

test("an import from a lower layer to a higher one is a fault, and so is a cycle", () => {
  const faults = (graph) => importFaults(new Map(Object.entries(graph)));
  expect(faults({ "hooks/a.ts": ["src/engine/b.ts"], "src/engine/b.ts": ["src/platform/c.ts"] })).toEqual([]);
  expect(faults({ "src/shell/a.ts": ["src/session/b.ts"] })).toEqual([
    "src/shell/a.ts must not import src/session/b.ts",
  ]);
  expect(faults({ "src/engine/a.ts": ["src/findings/b.ts"], "src/new/a.ts": [] })).toEqual([
    "src/engine/a.ts must not import src/findings/b.ts",
    "src/new/a.ts is in no row of the layout",
  ]);
  expect(faults({ "src/trail/a.ts": ["src/trace/b.ts"], "src/trace/b.ts": ["src/trail/a.ts"] })).toEqual([
    expect.stringMatching(/^cycle/),
  ]);
});
