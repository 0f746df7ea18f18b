import { basename, dirname, join } from "node:path";
import { isFile, isFolder, listFolder, readText } from "../../platform/files.ts";
import { splitFrontMatter } from "../../platform/front-matter.ts";
import { asString, type JsonObject, stringsIn } from "../../platform/json.ts";
import { MAX_INSTRUCTION_BYTES } from "../../platform/limits.ts";
import { logFault } from "../../platform/log.ts";
import { clip, estimateTokens, squeeze } from "../../platform/text.ts";
import { type InventoryItem, ITEM_KINDS, type ItemKind } from "./item.ts";

const MAX_FOLDER_DEPTH = 5;
/** Where the host cuts a skill's description in its list. */
const MAX_LISTED_CHARS = 1536;

/** Whose items they are. `prefix` holds the parts that the host puts before each name. */
export interface ItemOwner extends Pick<InventoryItem, "scope" | "plugin"> {
  prefix: string[];
}

const isSkillFile = (name: string): boolean => name.toLowerCase() === "skill.md";

export function skillFileIn(folder: string): string | undefined {
  const name = listFolder(folder).find(isSkillFile);
  return name && join(folder, name);
}

function readItemFile(path: string): string | undefined {
  try {
    return readText(path, MAX_INSTRUCTION_BYTES);
  } catch (error) {
    logFault("ledger", error);
    return undefined;
  }
}

interface ItemSource {
  path: string;
  /** Where it is not the whole file: a manifest can hold a command's text. */
  text?: string;
  /** What a manifest says in place of the front matter. */
  declared?: JsonObject;
  /** Its name unless the front matter gives one, in place of its file's. */
  defaultName?: string;
}

/** A skill is named by its folder, a command by its file, and an agent by its front matter. */
export function readItem(source: ItemSource, kind: ItemKind, { prefix, ...owner }: ItemOwner): InventoryItem[] {
  const { path, text = readItemFile(path), defaultName } = source;
  if (text === undefined) return [];
  const { fields: written, body } = splitFrontMatter(text);
  const fields = { ...written, ...source.declared };
  const ownName = asString(fields.name)?.trim();
  if (kind === "agent" && !owner.plugin && !(ownName && fields.description)) return [];
  const fileName = isSkillFile(basename(path)) ? basename(dirname(path)) : basename(path).replace(/\.md$/i, "");
  const spellings = kind === "agent" || defaultName ? [ownName, defaultName ?? fileName] : [fileName, ownName];
  const [name = "", ...aliases] = new Set(spellings.flatMap((last) => (last ? [...prefix, last].join(":") : [])));
  const summary = asString(fields.description) ?? body.trim().split("\n", 1)[0] ?? "";
  const description = squeeze(`${summary} ${asString(fields.when_to_use) ?? ""}`);
  const isDescribed = !owner.plugin || kind === "agent" || Boolean(fields.description ?? fields.when_to_use);
  const listed = isDescribed && String(fields["disable-model-invocation"]).toLowerCase() !== "true";
  const entry = `- ${name}: ${kind === "agent" ? description : clip(description, MAX_LISTED_CHARS)}`;
  const loads = stringsIn([fields.agent, fields.skills]).flatMap((list) => list.match(/[\w:.-]+/g) ?? []);
  return [{ name, aliases, kind, ...owner, path, description, tokens: listed ? estimateTokens(entry) : 0, loads }];
}

function skillsAt(path: string, owner: ItemOwner): InventoryItem[] {
  const skillIn = (folder: string): InventoryItem[] => {
    const file = skillFileIn(folder);
    return file ? readItem({ path: file }, "skill", owner) : [];
  };
  const own = owner.plugin ? skillIn(path) : [];
  return own.length > 0 ? own : listFolder(path).flatMap((name) => skillIn(join(path, name)));
}

/** The items of one kind in a folder, or the one item that the path names. */
export function itemsAt(path: string, kind: ItemKind, owner: ItemOwner, depth: number = 0): InventoryItem[] {
  if (kind === "skill") return skillsAt(path, owner);
  if (isFile(path)) return /\.md$/i.test(path) ? readItem({ path }, kind, owner) : [];
  if (depth > MAX_FOLDER_DEPTH) return [];
  return listFolder(path).flatMap((name) => {
    const skillFile = kind === "command" ? skillFileIn(join(path, name)) : undefined;
    if (skillFile) return readItem({ path: skillFile }, kind, owner);
    const isNamespace = isFolder(join(path, name)) && (kind === "command" || owner.plugin !== undefined);
    const prefix = isNamespace ? [...owner.prefix, name] : owner.prefix;
    return itemsAt(join(path, name), kind, { ...owner, prefix }, depth + 1);
  });
}

/** The items in a folder that holds `skills/`, `commands/` and `agents/`. */
export function itemsIn(folder: string, owner: ItemOwner): InventoryItem[] {
  return ITEM_KINDS.flatMap((kind) => itemsAt(join(folder, `${kind}s`), kind, owner));
}

/** The first item of each name. Skills and commands share their names, and agents have their own. */
export function distinctItems(items: InventoryItem[]): InventoryItem[] {
  const seen = new Set<string>();
  return items.filter(({ kind, name }) => {
    const key = `${kind === "agent" ? "@" : "/"}${name}`;
    return !seen.has(key) && seen.add(key);
  });
}
