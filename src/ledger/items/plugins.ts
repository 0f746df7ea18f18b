import { join, resolve } from "node:path";
import { claudeFolder } from "../../platform/folders.ts";
import { asArray, asObject, asString, type JsonObject, stringsIn } from "../../platform/json.ts";
import { findProject, type Project } from "../../platform/project.ts";
import { readHostJson } from "../json-file.ts";
import { distinctItems, itemsAt, itemsIn, type Owner } from "./folder.ts";
import { ITEM_KINDS, type Item } from "./item.ts";

export interface Plugin {
  /** `NAME@MARKETPLACE`. */
  id: string;
  /** None where its files are not on this machine. */
  folder?: string;
  /** What its marketplace says about it. */
  listing: JsonObject;
  state: "enabled" | "disabled" | "available";
  /** Whether the project's own settings turn it on. */
  byProject: boolean;
}

const pluginsFile = (name: string): JsonObject => readHostJson(join(claudeFolder(), "plugins", name));

function switchesIn(paths: string[]): JsonObject {
  return Object.assign({}, ...paths.map((path) => asObject(readHostJson(path).enabledPlugins)));
}

function listedPlugins(): Map<string, Pick<Plugin, "folder" | "listing">> {
  const listed = new Map<string, Pick<Plugin, "folder" | "listing">>();
  for (const [marketplace, known] of Object.entries(pluginsFile("known_marketplaces.json"))) {
    const location = asString(asObject(known).installLocation);
    if (!location) continue;
    const { plugins, metadata } = readHostJson(join(location, ".claude-plugin", "marketplace.json"));
    for (const listing of asArray(plugins).map(asObject)) {
      const source = asString(listing.source);
      const base = source?.startsWith(".") ? "" : (asString(asObject(metadata).pluginRoot) ?? "");
      const folder = source === undefined ? undefined : resolve(location, base, source);
      if (asString(listing.name)) listed.set(`${listing.name}@${marketplace}`, { folder, listing });
    }
  }
  return listed;
}

/** A plugin can be installed once for the user and once for each project. */
function installedFolder(installs: unknown, project: Project): string | undefined {
  const all = [installs].flat().map(asObject);
  const here = all.find(
    ({ projectPath }) => typeof projectPath === "string" && findProject(projectPath).root === project.root,
  );
  return asString((here ?? all.find(({ projectPath }) => projectPath === undefined))?.installPath);
}

/** Every plugin that is installed or that a known marketplace lists, as it stands for this project. */
export function knownPlugins(project: Project): Plugin[] {
  const settings = ["settings.json", "settings.local.json"].flatMap((name) =>
    [project.root, project.worktree].map((folder) => join(folder, ".claude", name)),
  );
  const ofProject = switchesIn(settings);
  const switches = { ...switchesIn([join(claudeFolder(), "settings.json")]), ...ofProject };
  const installs = asObject(pluginsFile("installed_plugins.json").plugins);
  const listed = listedPlugins();
  return [...new Set([...Object.keys(installs), ...listed.keys()])].map((id) => {
    const installed = installedFolder(installs[id], project);
    const { folder, listing = {} } = listed.get(id) ?? {};
    const state = switches[id] ? "enabled" : installed ? "disabled" : "available";
    return { id, folder: installed ?? folder, listing, state, byProject: Boolean(ofProject[id]) };
  });
}

export function pluginItems({ id, folder, listing }: Plugin): Item[] {
  if (folder === undefined) return [];
  const manifest = { ...listing, ...readHostJson(join(folder, ".claude-plugin", "plugin.json")) };
  const owner: Owner = { scope: "plugin", plugin: id, prefix: [asString(manifest.name) ?? id.replace(/@.*/, "")] };
  const declared = ITEM_KINDS.flatMap((kind) =>
    stringsIn(manifest[`${kind}s`]).flatMap((path) => itemsAt(resolve(folder, path), kind, owner)),
  );
  // Several plugins can share one folder, each listing its own part of it.
  const picksItsOwn = listing.strict === false && declared.length > 0;
  return distinctItems([...declared, ...(picksItsOwn ? [] : itemsIn(folder, owner))]);
}
