// `npm run bench [SUITE...] -- [--sessions DIR] [--project DIR]` measures a fresh build against each goal.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import type { Given, Row } from "./measure.ts";

const all = readdirSync("bench/suites").map((name) => basename(name, ".ts"));
const options = { sessions: { type: "string" }, project: { type: "string" } } as const;
const { positionals: asked, values } = parseArgs({ options, allowPositionals: true });
const given: Given = Object.fromEntries(Object.entries(values).map(([name, folder]) => [name, realpathSync(folder)]));
const unknown = asked.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no suite ${unknown}. Known: ${all.join(", ")}`);

execFileSync(process.execPath, ["--import", "tsx", "scripts/build/bundle.ts", ".build"]);
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log("| Work | Goal | Measured | Holds |\n| --- | --- | --- | --- |");
for (const name of asked.length > 0 ? asked : all) {
  const suite: { measure(scratch: string, given: Given): Promise<Row[]> } = await import(`./suites/${name}.ts`);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "session-audit-bench-")));
  try {
    for (const { work, goal, measured, holds } of await suite.measure(scratch, given)) {
      console.log(`| ${work} | ${goal} | ${measured} | ${holds ? "yes" : "NO"} |`);
      if (!holds) process.exitCode = 1;
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
