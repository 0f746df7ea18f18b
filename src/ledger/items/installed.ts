import { join } from "node:path";
import { claudeFolder } from "../../platform/folders.ts";
import { findProject, realPath } from "../../platform/project.ts";
import { distinctItems, itemsIn } from "./folder.ts";
import type { Item } from "./item.ts";
import { knownPlugins, pluginItems } from "./plugins.ts";

export interface Installed {
  /** In the project's `.claude`, and in plugins that its own settings turn on. */
  project: Item[];
  /** In the user's folder and the user's plugins: present in every project. */
  universal: Item[];
}

/** What a session in `cwd` is offered. */
export function installedItems(cwd: string): Installed {
  const project = findProject(cwd);
  const plugins = knownPlugins(project).filter(({ state }) => state === "enabled");
  const folders = [...new Set([realPath(cwd), project.worktree])].map((folder) => join(folder, ".claude"));
  const own = folders
    .filter((folder) => realPath(folder) !== realPath(claudeFolder()))
    .flatMap((folder) => itemsIn(folder, { scope: "project", prefix: [] }));
  return {
    project: distinctItems([...own, ...plugins.filter(({ byProject }) => byProject).flatMap(pluginItems)]),
    universal: [
      ...itemsIn(claudeFolder(), { scope: "user", prefix: [] }),
      ...plugins.filter(({ byProject }) => !byProject).flatMap(pluginItems),
    ],
  };
}

export function allInstalledItems(cwd: string): Item[] {
  const { project, universal } = installedItems(cwd);
  return distinctItems([...project, ...universal]);
}
