import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_RULES } from "../history.ts";
import type { Job, Row } from "../measure.ts";

export const MB = 1_000_000;

const LOOP = `const fs = require("node:fs");
for (const name of fs.readdirSync(process.argv[1])) {
  for (const line of fs.readFileSync(process.argv[1] + "/" + name, "utf8").split("\\n")) if (line) JSON.parse(line);
}`;

/** "The loop": it reads each file of a folder, splits it on LF and parses each line, on one thread. */
export function loopOver(folder: string): Job {
  return { args: ["-e", LOOP, folder] };
}

/** Makes the folder of the project that the generated sessions work in. */
export function writeProject(scratch: string): string {
  const cwd = join(scratch, "app");
  mkdirSync(cwd);
  writeFileSync(join(cwd, "CLAUDE.md"), PROJECT_RULES);
  return cwd;
}

export function ratioRow(
  work: string,
  limit: number,
  base: string,
  [ours, theirs]: [number, number],
  unit: string,
): Row {
  const measured = `${(ours / theirs).toFixed(2)} x (${ours.toFixed(0)} ${unit} against ${theirs.toFixed(0)})`;
  return { work, goal: `at most ${limit} x ${base}`, measured, holds: ours <= limit * theirs };
}

export function memoryRow(work: string, limit: number, megabytes: number): Row {
  return { work, goal: `under ${limit} MB`, measured: `${megabytes.toFixed(0)} MB`, holds: megabytes < limit };
}
