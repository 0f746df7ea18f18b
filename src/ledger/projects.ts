import { isFolder } from "../platform/files.ts";
import { knownProjects } from "../platform/known-projects.ts";
import { findProject } from "../platform/project.ts";

/** The roots of the projects still on this machine that we know of, besides the one that holds `cwd`. */
export function otherProjects(cwd: string): string[] {
  const roots = new Set(
    knownProjects()
      .filter(isFolder)
      .map((root) => findProject(root).root),
  );
  roots.delete(findProject(cwd).root);
  return [...roots];
}
