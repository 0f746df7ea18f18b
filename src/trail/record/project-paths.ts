import { dirname, isAbsolute } from "node:path";
import { isFolder } from "../../platform/files.ts";
import { claudeFolder } from "../../platform/folders.ts";
import { pathWithin, resolvePortable } from "../../platform/portable-path.ts";
import { findProject, type Project, realPath } from "../../platform/project.ts";
import { isKnown } from "../../shell/program.ts";
import { TRAIL_FOLDER } from "../folder.ts";

/** The host removes these worktrees when it is done with them. */
const HOST_WORKTREE = /^\.claude\/worktrees\/[^/]+(?:\/|$)/;

/** Gives a path from the project's root, or undefined for one that is not the project's. */
export type ToProjectPath = (path: string) => string | undefined;

/** For the paths of a session that began in `start`, in any worktree, even one that is gone. */
export function projectLocator(project: Project, start: string): ToProjectPath {
  const portable = (path: string): string => resolvePortable("", path);
  const within = (root: string, path: string): string | undefined => pathWithin(portable(root), portable(path));
  const isGone = !isFolder(start) && within(project.root, start) === undefined;

  const inWorktree = (path: string): string | undefined => {
    if (!isAbsolute(path)) return undefined;
    const { root, worktree } = findProject(isFolder(path) ? path : dirname(path));
    return root === project.root ? (within(worktree, path) ?? within(worktree, realPath(path))) : undefined;
  };

  return (path) => {
    const isHostFile = ["plans", "projects"].some((name) => within(`${claudeFolder()}/${name}`, path) !== undefined);
    if (!isKnown(path) || path.includes("*") || isHostFile) return undefined;
    const found = inWorktree(path) ?? within(project.root, path) ?? (isGone ? within(start, path) : undefined);
    const file = found?.replace(HOST_WORKTREE, "");
    return file?.startsWith(".git/") || file?.startsWith(TRAIL_FOLDER) ? undefined : file;
  };
}
