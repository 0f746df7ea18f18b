import { type Project, projectStatePath } from "../platform/project.ts";

export const JOURNAL_HOLDS = "routed findings";

/** One journal serves all of a project's sessions, since a fork repeats its parent's breaches. */
export function journalPath(project: Project | undefined, part: "open" | "done" | "lock"): string {
  return projectStatePath(project ?? { root: "elsewhere" }, "journal", part);
}
