import { existsSync } from "node:fs";
import { listFolder, readText, writeAtomic } from "./files.ts";
import { stateFolder, statePath } from "./folders.ts";
import { asObject, asString, parseJson } from "./json.ts";
import { type Project, projectStatePath } from "./project.ts";

const MARKER = "project.json";

/** Lists the project in the state folder, and makes its part of that folder. */
export function rememberProject(project: Pick<Project, "root">): void {
  const path = projectStatePath(project, MARKER);
  if (existsSync(path)) return;
  stateFolder();
  writeAtomic(path, `${JSON.stringify({ v: 1, root: project.root })}\n`);
}

/** The roots of the projects that we have stored something for. Some may be gone. */
export function knownProjects(): string[] {
  return listFolder(statePath("projects")).flatMap((name) => {
    const text = readText(statePath("projects", name, MARKER)) ?? "";
    return asString(asObject(parseJson(text)).root) ?? [];
  });
}
