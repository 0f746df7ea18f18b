// Fails when a committed, generated file differs from a fresh build.
import { readFileSync } from "node:fs";
import { isFile } from "../../src/platform/files.ts";
import { filesUnder, generatedFiles, PLUGIN_FOLDER } from "./plugin.ts";

const fresh = await generatedFiles(process.cwd());
const differing = [...fresh].filter(
  ([path, content]) => !isFile(path) || !readFileSync(path).equals(Buffer.from(content)),
);
const leftOver = filesUnder(".", PLUGIN_FOLDER).filter((path) => !fresh.has(path));
const drifted = [...differing.map(([path]) => path), ...leftOver];

if (drifted.length > 0) {
  console.error(`These differ from a fresh build. Run \`npm run bundle\` and commit them:\n${drifted.join("\n")}`);
  process.exitCode = 1;
} else console.log(`${fresh.size} generated files match a fresh build`);
