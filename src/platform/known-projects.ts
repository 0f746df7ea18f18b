import { isFolder } from "./files.ts";
import { type Project, withGitFolder } from "./project.ts";
import { markProject, projectRecords } from "./project-identity.ts";

/** Call it before storing anything for a project, so that what is stored follows it through a rename. */
export function rememberProject(project: Pick<Project, "root">): void {
  if (isFolder(project.root)) markProject(withGitFolder(project));
}

/** The roots of the projects that we have stored something for. Some may be gone. */
export function knownProjects(): string[] {
  return projectRecords().map(({ root }) => root);
}
