import { basename, join } from "node:path";
import * as z from "zod/mini";
import { listFolder } from "../../platform/files.ts";
import { claudeFolder } from "../../platform/folders.ts";
import { findProject } from "../../platform/project.ts";
import { readJsonFile } from "../json-file.ts";
import { itemsNamed } from "../names.ts";
import { distinctItems } from "./folder.ts";
import { type InventoryItem, ITEM_KINDS } from "./item.ts";

const names = z.optional(z.array(z.string().check(z.trim(), z.normalize(), z.minLength(1))));
const manifestSchema = z.strictObject({ v: z.optional(z.literal(1)), skills: names, commands: names, agents: names });

/** The items in `provisions/PROJECT.json`, else in `_default.json`, each as it is installed where it is. */
export function provisionedItems(
  cwd: string,
  installed: InventoryItem[],
): { path: string; items: InventoryItem[] } | undefined {
  const folder = join(claudeFolder(), "provisions");
  const files = listFolder(folder);
  const [file] = [`${basename(findProject(cwd).root)}.json`, "_default.json"].flatMap(
    (wanted) =>
      files.find((name) => name === wanted) ?? files.filter((name) => name.toLowerCase() === wanted.toLowerCase()),
  );
  if (!file) return undefined;
  const path = join(folder, file);
  const manifest = readJsonFile(path, manifestSchema, 'Write it as { "skills": [], "commands": [], "agents": [] }');
  const items = ITEM_KINDS.flatMap((kind) =>
    (manifest?.[`${kind}s`] ?? []).map((name): InventoryItem => {
      const [found] = itemsNamed(name, installed);
      return found ?? { name, aliases: [], kind, scope: "project", description: "", tokens: 0, loads: [] };
    }),
  );
  return { path, items: distinctItems(items) };
}
