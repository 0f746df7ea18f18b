import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../scripts/build/compile.ts";
import { importFaults } from "../../scripts/build/layers.ts";
import { spacedFolder } from "../release/support.ts";
import { PLUGIN, run } from "../support/run.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";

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

test("a class that a hook carries is the one that its lazy code throws", async () => {
  const root = scratchFolder({
    "src/fault.ts": "export class Fault extends Error {}",
    "src/heavy.ts": 'import { Fault } from "./fault.ts"; export const fault = new Fault("heavy code");',
    "hooks/one.ts": `import { Fault } from "../src/fault.ts";
      import("../src/heavy.ts").then(({ fault }) => console.log(fault instanceof Fault));`,
  });
  const { files } = await compile(root);
  expect(files.get("hook-one.cjs")).not.toContain("heavy code");
  writeFiles(root, Object.fromEntries(files));
  expect(await run(process.execPath, [join(root, "hook-one.cjs")])).toMatchObject({ stdout: "true\n", stderr: "" });
});

test("an export that changes is refused", async () => {
  const root = scratchFolder({ "src/library.ts": "export let count = 0;" });
  await expect(compile(root)).rejects.toThrow("export let");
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
