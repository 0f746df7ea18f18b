import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { isFolder } from "../../platform/files.ts";
import { claudeFolder } from "../../platform/folders.ts";
import type { JsonObject } from "../../platform/json.ts";
import { findProject, type Project, realPath } from "../../platform/project.ts";
import { estimateTokens } from "../../platform/text.ts";
import { hostSetting } from "../json-file.ts";
import { distinctItems, itemsAt, itemsIn } from "./folder.ts";
import { type InventoryItem, ITEM_KINDS } from "./item.ts";
import { knownPlugins, pluginItems } from "./plugins.ts";

export interface Installed {
  /** In the project's `.claude`, and in plugins that its own settings turn on. */
  project: InventoryItem[];
  /** In the user's folder and the user's plugins: present in every project. */
  universal: InventoryItem[];
}

/** The `.claude` folders from `folder` up to the repository's root or, failing that, to just below the home folder. */
function foldersUp(folder: string, project: Project): string[] {
  if (folder === realPath(homedir())) return [];
  const isTop = dirname(folder) === folder || (project.gitFolder !== undefined && folder === project.worktree);
  return [join(folder, ".claude"), ...(isTop ? [] : foldersUp(dirname(folder), project))];
}

function projectItems(cwd: string): InventoryItem[] {
  const project = findProject(cwd);
  const folders = foldersUp(cwd, project).filter((folder) => realPath(folder) !== realPath(claudeFolder()));
  return ITEM_KINDS.flatMap((kind) => {
    // A worktree that lacks a kind's folder borrows the main one's.
    const borrows = project.root !== project.worktree && !isFolder(join(project.worktree, ".claude", `${kind}s`));
    const homes = borrows ? [...folders, join(project.root, ".claude")] : folders;
    return homes.flatMap((home) => itemsAt(join(home, `${kind}s`), kind, { scope: "project", prefix: [] }));
  });
}

/** An item as `skillOverrides` leaves it. The setting reaches neither agents nor plugins. */
function overridden(item: InventoryItem, overrides: JsonObject): InventoryItem[] {
  const state = item.kind === "agent" ? undefined : overrides[item.name];
  if (state === "off") return [];
  if (state === "user-invocable-only") return [{ ...item, tokens: 0 }];
  return [state === "name-only" && item.tokens > 0 ? { ...item, tokens: estimateTokens(`- ${item.name}`) } : item];
}

/** What a session in `folder` is offered. */
export function installedItems(folder: string): Installed {
  const cwd = realPath(folder);
  const plugins = knownPlugins(cwd).filter(({ state }) => state === "enabled");
  const overrides = hostSetting(cwd, "skillOverrides").inForce;
  const offered = (own: InventoryItem[], byProject: boolean): InventoryItem[] =>
    distinctItems([
      ...own.flatMap((item) => overridden(item, overrides)),
      ...plugins.filter((plugin) => plugin.byProject === byProject).flatMap(pluginItems),
    ]);
  return {
    project: offered(projectItems(cwd), true),
    universal: offered(itemsIn(claudeFolder(), { scope: "user", prefix: [] }), false),
  };
}

export function allInstalledItems(cwd: string): InventoryItem[] {
  const { project, universal } = installedItems(cwd);
  return distinctItems([...project, ...universal]);
}
