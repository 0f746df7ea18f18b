import { cpSync, existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileFault, UserError } from "../../platform/errors.ts";
import { claudeFolder, fromHome } from "../../platform/folders.ts";
import { nearest } from "../../platform/nearest.ts";
import { findProject } from "../../platform/project.ts";
import { itemsIn } from "../items/folder.ts";
import type { InventoryItem } from "../items/item.ts";

export function registryFolder(configured: string | undefined): string {
  return configured ? fromHome(configured) : join(claudeFolder(), "registry");
}

export function registryItems(registry: string): InventoryItem[] {
  return itemsIn(registry, { scope: "registry", prefix: [] });
}

export const registryId = ({ kind, name }: Pick<InventoryItem, "kind" | "name">): string => `${kind}/${name}`;

/** Copies an item, named as `KIND/NAME`, into the project and returns where it is. It overwrites nothing. */
export function addFromRegistry(id: string, registry: string, cwd: string): string {
  const items = registryItems(registry);
  const item = items.find((candidate) => registryId(candidate) === id.replace(/^(\w+)s\//, "$1/"));
  if (!item?.path) {
    const meant = nearest(id, items.map(registryId));
    throw new UserError(`${registry} has no ${id}`, meant ? `Did you mean ${meant}?` : "Set `gaps.registry`");
  }
  const source = item.kind === "skill" ? dirname(item.path) : item.path;
  const target = join(findProject(cwd).worktree, ".claude", relative(registry, source));
  if (existsSync(target)) throw new UserError(`${target} is there already`, "Remove it first to take the registry's");
  try {
    cpSync(source, target, { recursive: true, dereference: true, force: false });
  } catch (error) {
    throw new UserError(`Cannot write ${target}: ${fileFault(error)}`);
  }
  return target;
}
