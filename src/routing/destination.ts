import * as z from "zod/mini";
import type { Config } from "../config/schema.ts";
import type { Scope } from "../findings/result.ts";
import { findProject, type Project } from "../platform/project.ts";
import { configuratorPath } from "./configurator.ts";
import type { Item, ItemState, Placement } from "./item.ts";

/** What one run of the router works from. */
export interface Site {
  /** Missing where the session's folder is not on this machine. */
  project?: Project;
  config: Config;
  configuratorPath?: string;
}

export function siteOf(cwd: string | undefined, config: Config): Site {
  return { project: cwd ? findProject(cwd) : undefined, config, configuratorPath: configuratorPath(config) };
}

/** Written to the journal just before a delivery, so that a later run can tell whether it arrived. */
export const attemptSchema = z.object({
  destination: z.string(),
  target: z.string(),
  at: z.number(),
  /** The id under which it was to be filed, where that is known beforehand. */
  id: z.optional(z.string()),
});

export type Attempt = z.output<typeof attemptSchema>;

export type Arrival = Pick<Placement, "ref" | "location">;

/** Files one item. It calls `begin` just before the step that cannot be taken back. */
export type Deliver = (item: Item, begin: (id?: string) => void) => Promise<Arrival>;

/** A delivery that certainly did not arrive. After any other fault, the chain asks `find`. */
export class Refused extends Error {}

/** One rung of the chain. */
export interface Destination {
  name: string;
  /** The repository or file that would take an item of this scope, if this rung serves it. */
  target(scope: Scope, site: Site): string | undefined;
  /** Checks the target and changes nothing. It throws the reason where the target can take no items. */
  open(target: string, site: Site): Promise<Deliver>;
  /** Where an attempt arrived, or undefined if it did not. It throws where it cannot tell. */
  find(item: Item, attempt: Attempt, site: Site): Promise<Arrival | undefined>;
  /** Shows the state in what was filed under this delivery key. False where that is gone, or the user has changed it. */
  mark?(key: string, arrival: Arrival, state: ItemState): Promise<boolean>;
}
