import { allInstalledItems } from "./items/installed.ts";
import type { InventoryItem } from "./items/item.ts";
import { itemsNamed } from "./names.ts";

/** The items that these names use, and the items that those load in turn. A name in doubt counts for each. */
export function usedItems(names: Iterable<string>, items: InventoryItem[]): Set<InventoryItem> {
  const used = new Set([...names].flatMap((name) => itemsNamed(name, items)));
  for (const item of used) {
    for (const loaded of item.loads.flatMap((name) => itemsNamed(name, items))) used.add(loaded);
  }
  return used;
}

/** What is installed for the project at `cwd` and has no use among `usedNames`, costliest first. */
export function idleItems(cwd: string, usedNames: Iterable<string>): InventoryItem[] {
  const installed = allInstalledItems(cwd);
  const used = usedItems(usedNames, installed);
  return installed.filter((item) => !used.has(item)).sort(byCost);
}

export function byCost(a: Pick<InventoryItem, "name" | "tokens">, b: Pick<InventoryItem, "name" | "tokens">): number {
  return b.tokens - a.tokens || (a.name < b.name ? -1 : 1);
}
