// Fails when an import points from a lower layer to a higher one, or closes a cycle. Type imports count too.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { importFaults } from "./layers.ts";
import { filesUnder } from "./plugin.ts";

const sources = ["src", "hooks", "monitors", "scripts"]
  .flatMap((folder) => filesUnder(".", folder))
  .filter((path) => path.endsWith(".ts"));

function importsOf(path: string): string[] {
  const specifiers = readFileSync(path, "utf8").matchAll(/(?:from |import\(|import )"(\.[^"]+\.ts)"/g);
  return [...specifiers].map(([, specifier = ""]) => posix.join(posix.dirname(path), specifier));
}

const faults = importFaults(new Map(sources.map((path) => [path, importsOf(path)])));
if (faults.length > 0) {
  console.error(faults.join("\n"));
  process.exitCode = 1;
} else console.log(`Imports point one way in ${sources.length} files`);
