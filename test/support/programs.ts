import { delimiter, join } from "node:path";
import { TestRunner } from "vitest";
import { isFile } from "../../src/platform/files.ts";

/** The path of the first of these programs on PATH. Without one the running test is skipped, or in CI fails. */
export function needProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isFile);
  if (path) return path;
  const note = `${names[0]} is not installed`;
  if (process.env.CI !== "true") TestRunner.getCurrentTest()?.context.skip(note);
  throw new Error(`${note}, and this test needs it`);
}
