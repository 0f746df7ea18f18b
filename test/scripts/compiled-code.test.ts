import { cpSync, readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../scripts/build/compile.ts";
import { statePath } from "../../src/platform/folders.ts";
import { run } from "../support/run.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";

/** Builds a hook whose lazy part prints `word`, and returns what runs it. */
async function hookThatPrints(word) {
  const root = scratchFolder({
    "src/heavy.ts": `export const word = "${word}";`,
    "hooks/one.ts": `import { reuseCompiledCode } from "../src/platform/compiled-code.ts";
      reuseCompiledCode();
      import("../src/heavy.ts").then(({ word }) => console.log(word));`,
  });
  cpSync("src/platform", join(root, "src/platform"), { recursive: true });
  writeFiles(root, Object.fromEntries((await compile(root)).files));
  return async (env) => {
    const { code, stdout, stderr } = await run(process.execPath, [join(root, "hook-one.cjs")], { env });
    expect([code, stdout, stderr]).toEqual([0, `${word}\n`, ""]);
  };
}

function keptFile() {
  const name = readdirSync(statePath("compiled"), { recursive: true }).find((path) => path.endsWith(".bin"));
  return statePath("compiled", name);
}

test("compiled code settles after ten runs, and is replaced where it was cut short", async () => {
  const prints = await hookThatPrints("one");
  await prints();
  const { size } = statSync(keptFile());
  for (let runs = 1; runs < 10; runs += 1) await prints();
  const { ino } = statSync(keptFile());
  await prints();
  expect(statSync(keptFile()).ino).toBe(ino);
  truncateSync(keptFile(), 100);
  await prints();
  expect(statSync(keptFile()).size).toBe(size);
});

// V8 itself compares only the length of the source.
test("another build of the same length does not run the old code", async () => {
  for (const word of ["one", "two"]) await (await hookThatPrints(word))();
});

test("a state folder that cannot be written costs only time", async () => {
  await (await hookThatPrints("one"))({ XDG_STATE_HOME: join(scratchFolder({ file: "" }), "file") });
});
