import { isFolder } from "./files.ts";
import { findProject, type Project, withGitFolder } from "./project.ts";
import { markProject, projectRecords } from "./project-identity.ts";

/** Call it before storing anything for a project, so that what is stored follows it through a rename. */
export function rememberProject(project: Pick<Project, "root">): void {
  if (isFolder(project.root)) markProject(withGitFolder(project));
}

/** The roots of the projects that we have stored something for. Some may be gone. */
export function knownProjects(): string[] {
  return projectRecords().map(({ root }) => root);
}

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
