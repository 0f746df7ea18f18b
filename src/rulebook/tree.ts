import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { isFile, isFolder, readText } from "../platform/files.ts";
import { MAX_INSTRUCTION_BYTES, MAX_SEARCHED_FOLDERS } from "../platform/limits.ts";

/** The files that instructions are looked for in: the disk, or the project as it was at some commit. */
export interface Tree {
  has(path: string): boolean;
  read(path: string): string | undefined;
  /** The files at any depth below a folder whose name is wanted, nearest first. */
  filesUnder(folder: string, wanted: (name: string) => boolean, onLimit?: () => void): string[];
}

const NOT_THE_USERS = /^(?:\..*|node_modules|vendor|target|dist|build|venv|__pycache__|Library)$/;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

function filesUnder(top: string, wanted: (name: string) => boolean, onLimit?: () => void): string[] {
  const files: string[] = [];
  const folders = [top];
  // People link shared rules into `.claude/rules`; elsewhere a linked folder is not the project's.
  const followsLinks = top.endsWith("rules");
  for (const folder of folders) {
    const entries = entriesOf(folder);
    if (folder !== top && !followsLinks && entries.some(({ name }) => name === ".git")) continue;
    for (const entry of entries) {
      const path = join(folder, entry.name);
      const descends = entry.isDirectory() || (followsLinks && entry.isSymbolicLink() && isFolder(path));
      if (!descends && wanted(entry.name)) files.push(path);
      if (descends && !NOT_THE_USERS.test(entry.name) && folders.length < MAX_SEARCHED_FOLDERS) folders.push(path);
    }
  }
  if (folders.length >= MAX_SEARCHED_FOLDERS) onLimit?.();
  return files;
}

export const DISK: Tree = { has: isFile, read: (path) => readText(path, MAX_INSTRUCTION_BYTES), filesUnder };
