import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { isFile, isFolder, listFolder } from "./files.ts";
import { statePath } from "./folders.ts";
import { memoizedWeakly } from "./memoized.ts";
import { projectRecords, stateName } from "./project-identity.ts";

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

/** Where a folder that a session names is today: its project may have been renamed, or its worktree removed. */
export function folderNow(folder: string): string {
  if (existsSync(folder)) return folder;
  const gone = resolve(folder);
  const moves = projectRecords().flatMap((record) =>
    [record.root, ...record.folders]
      .filter((old) => `${gone}${sep}`.startsWith(`${old}${sep}`) && !existsSync(old))
      .map((old) => ({ old, ...record })),
  );
  const [move] = moves.sort((a, b) => b.old.length - a.old.length);
  if (!move) return folder;
  const home = lastingCheckout({ root: move.root, gitFolder: move.marker && dirname(move.marker) });
  return home && existsSync(home) ? join(home, relative(move.old, gone)) : folder;
}

/** The checkout that outlives linked worktrees. A bare repository has one only where its default branch is out. */
export function lastingCheckout({ root, gitFolder }: Pick<Project, "root" | "gitFolder">): string | undefined {
  if (!gitFolder || dirname(gitFolder) === root || !isFolder(join(gitFolder, "worktrees"))) return root;
  const read = (...parts: string[]): string =>
    isFile(join(...parts)) ? readFileSync(join(...parts), "utf8").trim() : "";
  const ofSubmodule = /^\s*worktree = (.+)$/m.exec(read(gitFolder, "config"))?.[1];
  if (ofSubmodule) return resolve(gitFolder, ofSubmodule);
  const linked = listFolder(join(gitFolder, "worktrees")).map((name) => join(gitFolder, "worktrees", name));
  const onDefault = linked.find((own) => read(own, "HEAD") === read(gitFolder, "HEAD"));
  return onDefault && dirname(resolve(onDefault, read(onDefault, "gitdir")));
}

/** Reads git's files instead of starting git, since hooks call this. */
export function findProject(cwd: string): Project {
  const start = realPath(folderNow(cwd));
  for (let folder = start; ; folder = dirname(folder)) {
    const marker = join(folder, ".git");
    if (isFolder(marker)) return { root: folder, worktree: folder, gitFolder: marker };
    if (isFile(marker)) return linkedProject(folder);
    if (dirname(folder) === folder) return { root: start, worktree: start };
  }
}

const stateNameOf = memoizedWeakly((project: Pick<Project, "root" | "gitFolder">) => stateName(withGitFolder(project)));

/** A path in this project's own part of the state folder, which follows it through a rename. It makes nothing. */
export function projectStatePath(project: Pick<Project, "root" | "gitFolder">, ...parts: string[]): string {
  return statePath("projects", stateNameOf(project), ...parts);
}

/** The project's root, once a move to it has been noted, so that `folderNow` leads there. */
export function currentRoot(project: Project): string {
  stateName(project);
  return project.root;
}

/** Some callers know a project only by its root. */
export function withGitFolder<P extends Pick<Project, "root" | "gitFolder">>(project: P): P {
  const lacksIt = !project.gitFolder && isAbsolute(project.root) && existsSync(join(project.root, ".git"));
  return lacksIt ? { ...project, gitFolder: findProject(project.root).gitFolder } : project;
}

/** Where `dismiss` and `guard` keep what the user decided. */
export function choicesPath(project: Pick<Project, "root">): string {
  return projectStatePath(project, "choices.json");
}

/** Where the guard notes each call that it put to the user. */
export function askedPath(project: Pick<Project, "root">): string {
  return projectStatePath(project, "asked.txt");
}

/** When each guard was set. */
export function guardLogPath(project: Pick<Project, "root">): string {
  return projectStatePath(project, "guard-log.json");
}
