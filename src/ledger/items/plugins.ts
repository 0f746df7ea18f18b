import { join, resolve } from "node:path";
import { listFolder } from "../../platform/files.ts";
import { claudeFolder } from "../../platform/folders.ts";
import { projectAnswers } from "../../platform/host-settings.ts";
import { asArray, asObject, asString, type JsonObject, stringsIn } from "../../platform/json.ts";
import { findProject, type Project } from "../../platform/project.ts";
import { hostSetting, readHostJson } from "../json-file.ts";
import { distinctItems, type ItemOwner, itemsAt, readItem, skillFileIn } from "./folder.ts";
import { type InventoryItem, ITEM_KINDS, type ItemKind } from "./item.ts";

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

const MANIFEST = join(".claude-plugin", "plugin.json");
/** The marketplace that the host names for a plugin in a `skills` folder. */
const AMONG_SKILLS = "skills-dir";

const pluginManifest = (folder: string): JsonObject => readHostJson(join(folder, MANIFEST));
const pluginsFile = (name: string): JsonObject => readHostJson(join(claudeFolder(), "plugins", name));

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

/** A folder with a manifest is a plugin too where it lies among the user's skills, or a trusted project's. */
function pluginsAmongSkills(cwd: string, switches: JsonObject): Plugin[] {
  const homes = [claudeFolder(), ...(projectAnswers(cwd).hasTrustDialogAccepted ? [join(cwd, ".claude")] : [])];
  return homes.flatMap((home) =>
    listFolder(join(home, "skills")).flatMap((entry): Plugin[] => {
      const folder = join(home, "skills", entry);
      const name = asString(pluginManifest(folder).name);
      if (!name) return [];
      const id = `${name}@${AMONG_SKILLS}`;
      const state = switches[id] === false ? "disabled" : "enabled";
      return [{ id, folder, listing: {}, state, byProject: home !== claudeFolder() }];
    }),
  );
}

/** Every plugin that is installed or that a known marketplace lists, as it stands for a session in `cwd`. */
export function knownPlugins(cwd: string): Plugin[] {
  const project = findProject(cwd);
  const { ofProject, inForce: switches } = hostSetting(cwd, "enabledPlugins");
  const installs = asObject(pluginsFile("installed_plugins.json").plugins);
  const listed = listedPlugins();
  const fromMarketplaces = [...new Set([...Object.keys(installs), ...listed.keys()])].map((id): Plugin => {
    const installed = installedFolder(installs[id], project);
    const { folder, listing = {} } = listed.get(id) ?? {};
    const state = switches[id] ? "enabled" : installed ? "disabled" : "available";
    return { id, folder: installed ?? folder, listing, state, byProject: Boolean(ofProject[id]) };
  });
  return [...fromMarketplaces, ...pluginsAmongSkills(cwd, switches)];
}

/** The items that a manifest or a listing names: by their paths or, for commands, in a table by name. */
function declaredItems(declared: unknown, kind: ItemKind, folder: string, owner: ItemOwner): InventoryItem[] {
  if (typeof declared === "string" || Array.isArray(declared)) {
    return stringsIn(declared).flatMap((path) => itemsAt(resolve(folder, path), kind, owner));
  }
  return Object.entries(asObject(declared)).flatMap(([name, entry]) => {
    const { source, content, ...fields } = asObject(entry);
    const path = resolve(folder, asString(source) ?? MANIFEST);
    return readItem({ path, text: asString(content), declared: { ...fields, name }, defaultName: name }, kind, owner);
  });
}

export function pluginItems({ id, folder, listing }: Plugin): InventoryItem[] {
  if (folder === undefined) return [];
  const manifest = pluginManifest(folder);
  const name = asString(manifest.name) ?? id.replace(/@.*/, "");
  const owner: ItemOwner = { scope: "plugin", plugin: id, prefix: [name] };
  // Several plugins can share the marketplace's own folder, each listing its skills.
  const sharesFolder = /^\.\/?$/.test(asString(listing.source) ?? "");
  const items = ITEM_KINDS.flatMap((kind) => {
    const key = `${kind}s`;
    const replacesFolder = kind === "skill" ? sharesFolder && key in listing : key in manifest;
    const declared = [manifest[key], listing[key], replacesFolder ? [] : key];
    return declared.flatMap((each) => declaredItems(each, kind, folder, owner));
  });
  const isOneSkill = !id.endsWith(`@${AMONG_SKILLS}`) && !items.some(({ kind }) => kind === "skill");
  const path = isOneSkill ? skillFileIn(folder) : undefined;
  return distinctItems([...(path ? readItem({ path, defaultName: name }, "skill", owner) : []), ...items]);
}
