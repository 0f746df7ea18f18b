import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isFile, readText } from "../../platform/files.ts";
import { readGit } from "../../platform/git.ts";
import { counted } from "../../platform/text.ts";
import type { Trail } from "../open.ts";
import { FOREIGN_FOLDERS } from "../words.ts";
import { type Importers, importersIn } from "./graph.ts";

const MAX_FILES = 100_000;
const MAX_SOURCE_BYTES = 1024 * 1024;

function walk(root: string): string[] {
  const [files, folders]: [string[], string[]] = [[], [""]];
  for (const folder of folders) {
    if (files.length > MAX_FILES) break;
    try {
      for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
        if (entry.name.startsWith(".") || FOREIGN_FOLDERS.has(entry.name)) continue;
        if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
        else files.push(folder + entry.name);
      }
    } catch {
      // A folder that we may not list holds nothing that we could read.
    }
  }
  return files;
}

/** The project's files as they are now, and which import which. What it skips is counted in the trail's warnings. */
export function scanImports({ project, warnings }: Trail): { files: string[]; importers: Importers } {
  const { gitFolder, worktree } = project;
  const listed = gitFolder && readGit(worktree, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const all = listed
    ? listed.split("\0").filter((file) => file && !/(?:^|\/)node_modules\//.test(file))
    : walk(worktree);
  if (all.length > MAX_FILES) warnings.push(`Only the first ${MAX_FILES} files were read for imports`);
  const files = all.slice(0, MAX_FILES);
  let skipped = 0;
  const importers = importersIn(files, (file) => {
    const path = join(worktree, file);
    try {
      return isFile(path) ? (readText(path, MAX_SOURCE_BYTES) ?? "") : "";
    } catch {
      skipped += 1;
      return "";
    }
  });
  if (skipped > 0) warnings.push(`Not read for imports: ${counted(skipped, "file")} over 1 MB or unreadable`);
  return { files, importers };
}
