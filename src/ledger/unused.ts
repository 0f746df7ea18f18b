import { basename } from "node:path";
import { otherProjects } from "../platform/known-projects.ts";
import { DAY_MS, timeOf } from "../platform/time.ts";
import type { TimeWindow } from "./event.ts";
import { byCost, usedItems } from "./idle.ts";
import { distinctItems } from "./items/folder.ts";
import { installedItems } from "./items/installed.ts";
import type { InventoryItem } from "./items/item.ts";
import { provisionedItems } from "./items/manifest.ts";
import { type Usage, usageOf } from "./query.ts";

/** With less history than this, "never used" says little. */
export const ENOUGH_HISTORY = { days: 14, sessions: 5 };

export interface UnusedOptions extends TimeWindow {
  /** Also the user's own items and plugins, which every project has. */
  universal?: boolean;
}

export interface UnusedItem extends Pick<InventoryItem, "name" | "kind" | "scope" | "plugin" | "path" | "tokens"> {
  /** The other projects on this machine that do use it. Only for a user's or a plugin's item. */
  used_in?: string[];
}

export interface UnusedReport {
  /** The provision manifest that declares the items; null where they are what is installed. */
  manifest: string | null;
  declared: number;
  /** What the verdict rests on: the days since the first use in the window, and its sessions. */
  history: { days: number; sessions: number };
  too_young: boolean;
  unreadable: number;
  /** What the idle items cost together in each session. */
  tokens: number;
  items: UnusedItem[];
}

function usedBy(usage: Usage, items: InventoryItem[]): Set<InventoryItem> {
  return usedItems(
    usage.items.map(({ name }) => name),
    items,
  );
}

function withOtherUsers(root: string, idle: InventoryItem[], known: InventoryItem[], window: TimeWindow): UnusedItem[] {
  const shared = known.filter(({ scope }) => scope !== "project");
  const others = (idle.some((item) => shared.includes(item)) ? otherProjects(root) : []).map((other) => ({
    project: basename(other),
    used: usedBy(usageOf(other, window), shared),
  }));
  return idle.map((item) => {
    const { name, kind, scope, plugin, path, tokens } = item;
    const used_in = others.filter(({ used }) => used.has(item)).map(({ project }) => project);
    return { name, kind, scope, ...(plugin && { plugin }), path, tokens, ...(scope !== "project" && { used_in }) };
  });
}

export function unusedReport(root: string, options: UnusedOptions): UnusedReport {
  const { project, universal } = installedItems(root);
  const installed = [...project, ...universal];
  const manifest = provisionedItems(root, installed);
  const declared = distinctItems([...(manifest?.items ?? project), ...(options.universal ? universal : [])]);
  const known = [...new Set([...installed, ...declared])];
  const usage = usageOf(root, options, installed);
  const used = usedBy(usage, known);
  const idle = declared.filter((item) => !used.has(item)).sort(byCost);
  const age = usage.first_ts ? (options.now ?? Date.now()) - timeOf(usage.first_ts) : 0;
  const history = { days: Math.max(Math.round(age / DAY_MS), 0), sessions: usage.sessions };
  return {
    manifest: manifest?.path ?? null,
    declared: declared.length,
    history,
    too_young: history.days < ENOUGH_HISTORY.days || history.sessions < ENOUGH_HISTORY.sessions,
    unreadable: usage.unreadable,
    tokens: idle.reduce((sum, item) => sum + item.tokens, 0),
    items: withOtherUsers(root, idle, known, options),
  };
}

/** The declared items of the project that holds `root` that its ledger shows no use of, costliest first. */
export function unused(root: string, options: UnusedOptions = {}): UnusedItem[] {
  return unusedReport(root, options).items;
}
