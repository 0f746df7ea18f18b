// Writes the generated files: into the repository, or into the folder given as the first argument.
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { writeAtomic } from "../../src/platform/files.ts";
import { generatedFiles, PLUGIN_FOLDER } from "./plugin.ts";

const target = resolve(process.argv[2] ?? ".");
const files = await generatedFiles(process.cwd());
rmSync(join(target, PLUGIN_FOLDER), { recursive: true, force: true });
for (const [path, content] of files) writeAtomic(join(target, path), content, path.includes("/bin/") ? 0o755 : 0o644);
console.log(`Wrote ${files.size} files to ${target}`);
