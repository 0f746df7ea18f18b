import { type Dirent, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isFile, isFolder, readText } from "../platform/files.ts";
import { claudeFolder } from "../platform/folders.ts";
import { MAX_INSTRUCTION_BYTES, MAX_SEARCHED_FOLDERS } from "../platform/limits.ts";

/** Is asked with a file's name and, where the tree knows it, its folder. */
export type Wanted = (name: string, folder?: string) => boolean;

/** The files that instructions are looked for in: the disk, or the project as it was at some commit. */
export interface Tree {
  has(path: string): boolean;
  read(path: string): string | undefined;
  /** The wanted files at any depth below a folder, in the folders that are searched, nearest first. */
  filesUnder(folder: string, wanted: Wanted, onLimit?: () => void): string[];
  /** Where a path leads, in a tree whose links may not be the disk's. */
  realPath?(path: string): string;
}

const NOT_THE_USERS = /^(?:\..*|node_modules|vendor|target|dist|build|venv|__pycache__|Library)$/;

function isRulesFolder(folder: string): boolean {
  return /[\\/]\.claude[\\/]rules$/.test(folder) || folder === join(claudeFolder(), "rules");
}

/** Whether a search that began at `top` goes on into `folder`, once it has reached that folder's parent. */
export function isSearched(top: string, folder: string): boolean {
  if (isRulesFolder(top) || isRulesFolder(folder)) return true;
  const name = basename(folder);
  return name === ".claude" || (basename(dirname(folder)) !== ".claude" && !NOT_THE_USERS.test(name));
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

function filesUnder(top: string, wanted: Wanted, onLimit?: () => void): string[] {
  const files: string[] = [];
  const folders = [top];
  // People link shared rules into `.claude/rules`; elsewhere a linked folder is not the project's.
  const followsLinks = isRulesFolder(top);
  for (const folder of folders) {
    const entries = entriesOf(folder);
    if (folder !== top && !followsLinks && entries.some(({ name }) => name === ".git")) continue;
    for (const entry of entries) {
      const path = join(folder, entry.name);
      const descends = entry.isDirectory() || (followsLinks && entry.isSymbolicLink() && isFolder(path));
      if (!descends && wanted(entry.name, folder)) files.push(path);
      if (descends && isSearched(top, path) && folders.length < MAX_SEARCHED_FOLDERS) folders.push(path);
    }
  }
  if (folders.length >= MAX_SEARCHED_FOLDERS) onLimit?.();
  return files;
}

export const DISK: Tree = { has: isFile, read: (path) => readText(path, MAX_INSTRUCTION_BYTES), filesUnder };
