import { basename, dirname, join } from "node:path";
import { isFile, isFolder, listFolder, readText } from "../../platform/files.ts";
import { splitFrontMatter } from "../../platform/front-matter.ts";
import { asString, stringsIn } from "../../platform/json.ts";
import { MAX_INSTRUCTION_BYTES } from "../../platform/limits.ts";
import { logFault } from "../../platform/log.ts";
import { clip, estimateTokens, squeeze } from "../../platform/text.ts";
import { ITEM_KINDS, type Item, type ItemKind } from "./item.ts";

const MAX_FOLDER_DEPTH = 5;
/** Where the host cuts a skill's description in its list. */
const MAX_LISTED_CHARS = 1536;

/** Whose items they are. `prefix` holds the parts that the host puts before each name. */
export interface Owner extends Pick<Item, "scope" | "plugin"> {
  prefix: string[];
}

function readItemFile(path: string): string | undefined {
  try {
    return readText(path, MAX_INSTRUCTION_BYTES);
  } catch (error) {
    logFault("ledger", error);
    return undefined;
  }
}

/** A skill is named by its folder, a command by its file, and an agent by its front matter. */
function readItem(path: string, kind: ItemKind, { prefix, ...owner }: Owner): Item[] {
  const text = readItemFile(path);
  if (text === undefined) return [];
  const { fields, body } = splitFrontMatter(text);
  const ownName = asString(fields.name)?.trim();
  if (kind === "agent" && !ownName && !owner.plugin) return [];
  const fileName = kind === "skill" ? basename(dirname(path)) : basename(path).replace(/\.md$/i, "");
  const spellings = kind === "agent" ? [ownName, fileName] : [fileName, ownName];
  const [name = "", ...aliases] = new Set(spellings.flatMap((last) => (last ? [...prefix, last].join(":") : [])));
  const summary = asString(fields.description) ?? body.trim().split("\n", 1)[0] ?? "";
  const description = squeeze(`${summary} ${asString(fields.when_to_use) ?? ""}`);
  const listed = String(fields["disable-model-invocation"]).toLowerCase() !== "true";
  const entry = `- ${name}: ${kind === "agent" ? description : clip(description, MAX_LISTED_CHARS)}`;
  const loads = stringsIn([fields.agent, fields.skills]).flatMap((list) => list.match(/[\w:.-]+/g) ?? []);
  return [{ name, aliases, kind, ...owner, path, description, tokens: listed ? estimateTokens(entry) : 0, loads }];
}

function skillsAt(path: string, owner: Owner): Item[] {
  const skillIn = (folder: string): Item[] => {
    const file = listFolder(folder).find((name) => name.toLowerCase() === "skill.md");
    return file ? readItem(join(folder, file), "skill", owner) : [];
  };
  const own = skillIn(path);
  return own.length > 0 ? own : listFolder(path).flatMap((name) => skillIn(join(path, name)));
}

/** The items of one kind in a folder, or the one item that the path names. */
export function itemsAt(path: string, kind: ItemKind, owner: Owner, depth: number = 0): Item[] {
  if (kind === "skill") return skillsAt(path, owner);
  if (isFile(path)) return /\.md$/i.test(path) ? readItem(path, kind, owner) : [];
  if (depth > MAX_FOLDER_DEPTH) return [];
  return listFolder(path).flatMap((name) => {
    const isNamespace = isFolder(join(path, name)) && (kind === "command" || owner.plugin !== undefined);
    const prefix = isNamespace ? [...owner.prefix, name] : owner.prefix;
    return itemsAt(join(path, name), kind, { ...owner, prefix }, depth + 1);
  });
}

/** The items in a folder that holds `skills/`, `commands/` and `agents/`. */
export function itemsIn(folder: string, owner: Owner): Item[] {
  return ITEM_KINDS.flatMap((kind) => itemsAt(join(folder, `${kind}s`), kind, owner));
}

/** The first item of each kind and name. */
export function distinctItems(items: Item[]): Item[] {
  const seen = new Set<string>();
  return items.filter(({ kind, name }) => !seen.has(`${kind} ${name}`) && seen.add(`${kind} ${name}`));
}
