import { lstatSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../platform/errors.ts";
import { isSafeName } from "../platform/folders.ts";
import { keepOutOfGit } from "../platform/git-exclude.ts";
import type { Project } from "../platform/project.ts";

export const TRAIL_FOLDER = ".claude/coherence-audit";
export const INDEX_NAME = "index.json";

export function trailPath(project: Project, name: string = ""): string {
  return join(project.root, TRAIL_FOLDER, name);
}

export function isRecordName(name: string): boolean {
  return /^[^./\\][^/\\]*\.json$/i.test(name) && name.toLowerCase() !== INDEX_NAME;
}

export function recordName(sessionId: string): string {
  const name = `${sessionId}.json`;
  if (isSafeName(sessionId) && isRecordName(name)) return name;
  throw new UserError(
    `${JSON.stringify(sessionId)} cannot be a session id`,
    "Use letters, digits, `-`, `_` and `.`, and not the word `index`",
  );
}

/** The path of a file that is about to be written. */
export function pathToWrite(project: Project, name: string): string {
  const folder = join(project.root, TRAIL_FOLDER);
  // A cloned repository could plant a link to any folder.
  if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new UserError(`${folder} is a link, and nothing is written through it`, "Make it a plain folder");
  }
  keepOutOfGit(project, `${TRAIL_FOLDER}/`);
  return join(folder, name);
}
