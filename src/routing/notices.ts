// What happened while nobody was there, kept as a few lines for the project's next start.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { listFolder, readUtf8, writeAtomic } from "../platform/files.ts";
import { sessionFileName, stateFolder } from "../platform/folders.ts";
import { findProject, type Project, projectStatePath } from "../platform/project.ts";

const noticesFolder = (project: Project): string => projectStatePath(project, "notices");
const noticePath = (folder: string, sessionId: string): string =>
  join(noticesFolder(findProject(folder)), `${sessionFileName(sessionId)}.txt`);

export function leaveNotice(folder: string, sessionId: string, line: string): void {
  stateFolder();
  writeAtomic(noticePath(folder, sessionId), line);
}

export function dropNotice(folder: string, sessionId: string): void {
  rmSync(noticePath(folder, sessionId), { force: true });
}

/** The newest notice, with a count of the others. Each is shown once. */
export function takeNotice(project: Project): string | undefined {
  const notices = noticesFolder(project);
  const paths = listFolder(notices).flatMap((name) => (name.endsWith(".txt") ? join(notices, name) : []));
  const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const [newest, ...older] = paths.sort((a, b) => modified(b) - modified(a));
  const line = newest && readUtf8(newest);
  for (const path of paths) rmSync(path, { force: true });
  const others = ` (and ${older.length} earlier session(s): see session-audit doctor)`;
  return line && older.length > 0 ? line.replace(/$/m, others) : line;
}
