import { asString } from "../../platform/json.ts";
import { allInstalledItems } from "../items/installed.ts";
import type { ItemKind } from "../items/item.ts";
import { provisionedItems } from "../items/manifest.ts";
import { knownPlugins, type Plugin, pluginItems } from "../items/plugins.ts";
import { canBeSame } from "../names.ts";
import { coveringWords } from "./covers.ts";
import { registryFolder, registryId, registryItems } from "./registry.ts";

const MAX_MATCHES = 3;
/** A name from a marketplace goes into a command line that an agent may run, in any shell. */
const SAFE_ARGUMENT = /^[\p{L}\p{N}][\p{L}\p{N}_.:@/-]*$/u;

interface Offer {
  name: string;
  kind: ItemKind | "plugin";
  description: string;
  /** `registry`, or the plugin as `NAME@MARKETPLACE`. */
  from: string;
  /** The command that adds it. */
  command: string;
}

export interface TaskMatch {
  gap: boolean;
  /** The enabled items that cover the task already. */
  covered_by: string[];
  /** Best first, each with the task's words that it matched. */
  matches: (Offer & { words: string[] })[];
  level: "L1" | "L2" | "L3";
  action: "ask" | "confirm" | "auto" | null;
}

function pluginOffers(plugin: Plugin): Offer[] {
  const { id, state, listing } = plugin;
  if (state === "enabled" || !SAFE_ARGUMENT.test(id)) return [];
  const command = `claude plugin ${state === "disabled" ? "enable" : "install"} ${id} --scope local`;
  const items = pluginItems(plugin);
  const whole = {
    name: id.replace(/@.*/, ""),
    kind: "plugin",
    description: asString(listing.description) ?? "",
  } as const;
  return (items.length > 0 ? items : [whole]).map(({ name, kind, description }) => ({
    name,
    kind,
    description,
    from: id,
    command,
  }));
}

function registryOffers(registry: string): Offer[] {
  return registryItems(registry)
    .filter(({ name }) => SAFE_ARGUMENT.test(name))
    .map(({ name, kind, description }) => {
      return {
        name,
        kind,
        description,
        from: "registry",
        command: `session-audit gaps add ${registryId({ kind, name })}`,
      };
    });
}

/** Whether an item that the project could add, and none that it has, covers a task. */
export function matchTask(
  task: string,
  cwd: string,
  settings: { registry?: string; automationLevel: number },
): TaskMatch {
  const installed = allInstalledItems(cwd);
  const owned = [...installed, ...(provisionedItems(cwd, installed)?.items ?? [])];
  const covered_by = installed.filter((item) => coveringWords(task, item).length > 0).map(({ name }) => name);
  const offers = [...registryOffers(registryFolder(settings.registry)), ...knownPlugins(cwd).flatMap(pluginOffers)];
  const matches = (covered_by.length > 0 ? [] : offers)
    .map((offer) => ({ ...offer, words: coveringWords(task, offer) }))
    .filter(({ name, words }) => words.length > 0 && !owned.some((item) => canBeSame(item.name, name)))
    .sort((a, b) => b.words.length - a.words.length)
    .slice(0, MAX_MATCHES);
  const gap = matches.length > 0;
  return { gap, covered_by, matches, ...stepFor(settings.automationLevel, gap) };
}

function stepFor(automationLevel: number, gap: boolean): Pick<TaskMatch, "level" | "action"> {
  const steps = [
    { level: "L1", action: "ask" },
    { level: "L2", action: "confirm" },
  ] as const;
  const { level, action } = steps[automationLevel - 1] ?? ({ level: "L3", action: "auto" } as const);
  return { level, action: gap ? action : null };
}
