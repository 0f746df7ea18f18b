import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { defineConfig } from "vitest/config";

/** The built plugin, the host, any program but git, a server, or a mocked module, which needs a process of its own. */
const OUTSIDE = /["/]\.build\b|needProgram|"node:https?"|vi\.mock\(/;

function reachesOutside(file: string): boolean {
  const text = readFileSync(file, "utf8");
  const helpers = [...text.matchAll(/from "(\.[^"]+\.ts)"/g)].map(([, path = ""]) => join(dirname(file), path));
  return OUTSIDE.test(text) || helpers.some((path) => path.startsWith("test") && reachesOutside(path));
}

const files = readdirSync("test", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts"))
  .map((file) => `test/${file.replaceAll(sep, "/")}`);
const endToEnd = files.filter(reachesOutside);
const unit = files.filter((file) => !endToEnd.includes(file));

export default defineConfig({
  test: {
    setupFiles: ["test/support/isolate.ts"],
    // A guard against hangs, not a measure of speed: some tests start the real host.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      // Loading the source afresh for each file would take longer than the tests do.
      { extends: true, test: { name: "unit", include: unit, isolate: false } },
      { extends: true, test: { name: "end-to-end", include: endToEnd, globalSetup: ["test/support/build-plugin.ts"] } },
    ],
  },
});
