import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isFile, isFolder } from "./files.ts";
import { statePath } from "./folders.ts";
import { shortHash } from "./hash.ts";

export interface Project {
  /** The main worktree: where we store things. Outside git, the folder itself. */
  root: string;
  /** The worktree that holds the folder asked about: where its rules, config and backlog are. */
  worktree: string;
  /** The `.git` folder that all worktrees share. */
  gitFolder?: string;
}

export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** A `.git` file stands in a linked worktree, whose git folder names the shared one, or in a submodule. */
function linkedProject(worktree: string): Project {
  const target = /^gitdir: *(.+)$/m.exec(readFileSync(join(worktree, ".git"), "utf8"))?.[1];
  if (!target) return { root: worktree, worktree };
  const ownFolder = resolve(worktree, target.trim());
  const pointer = join(ownFolder, "commondir");
  if (!existsSync(pointer)) return { root: worktree, worktree, gitFolder: ownFolder };
  const gitFolder = realPath(resolve(ownFolder, readFileSync(pointer, "utf8").trim()));
  return { root: basename(gitFolder) === ".git" ? dirname(gitFolder) : worktree, worktree, gitFolder };
}

/** Reads git's files instead of starting git, since hooks call this. */
export function findProject(cwd: string): Project {
  const start = realPath(cwd);
  for (let folder = start; ; folder = dirname(folder)) {
    const marker = join(folder, ".git");
    if (isFolder(marker)) return { root: folder, worktree: folder, gitFolder: marker };
    if (isFile(marker)) return linkedProject(folder);
    if (dirname(folder) === folder) return { root: start, worktree: start };
  }
}

/** A path in this project's own part of the state folder. It makes nothing. */
export function projectStatePath(project: Pick<Project, "root">, ...parts: string[]): string {
  const name = basename(project.root).replace(/[^\w.-]/g, "_");
  return statePath("projects", `${name.slice(0, 60)}-${shortHash(project.root)}`, ...parts);
}

/** Where `dismiss` and `guard` keep what the user decided. */
export function choicesPath(project: Pick<Project, "root">): string {
  return projectStatePath(project, "choices.json");
}

/** Where the guard notes each call that it put to the user. */
export function askedPath(project: Pick<Project, "root">): string {
  return projectStatePath(project, "asked.txt");
}
