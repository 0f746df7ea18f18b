import type * as z from "zod/mini";
import type { Config } from "../config/schema.ts";
import type { Repository } from "../platform/git.ts";
import type { Ref, TrackedItem } from "./tracking/items.ts";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;

/** A condition worth a line. Its words are ours: only numbers and states come from outside. */
export interface Nudge {
  /** Holds the observed state, so that a changed condition is a new one. */
  key: string;
  fact: string;
  step: string;
  /** News, which is never repeated, as opposed to something left undone. */
  once?: boolean;
}

export interface UncommittedWork {
  fileCount: number;
  touchedAt: number;
}

/** What a monitor knows in one cycle. The functions ask git at their first call. */
export interface MonitorScene {
  now: number;
  config: Config;
  tracked: TrackedItem[];
  branch(): string | undefined;
  repository(): Repository | undefined;
  uncommitted(): UncommittedWork | undefined;
}

export interface Observed<Node> {
  node: Node;
  /** False where GitHub withheld a part, so that nothing may be concluded from what is absent. */
  whole: boolean;
}

/** A monitor describes what to ask and what the answer means. The cycle does the asking. */
export interface Monitor<Node = unknown> {
  name: string;
  /** The field of a repository that gives one watched item. */
  field: "issue" | "pullRequest";
  /** Why there is nothing to watch. */
  whenEmpty: string;
  board: "required" | "optional" | "unused";
  watches(scene: MonitorScene): Ref[];
  selection(scene: MonitorScene, missingFields: ReadonlySet<string>): string;
  schema: z.ZodMiniType<Node>;
  /** Each `fact` follows the item's name, as in "PR #12 has a conflict". */
  assess(observed: Observed<Node>, scene: MonitorScene): Nudge[];
  /** What needs no answer from GitHub. Each `fact` stands alone. */
  assessLocally?(scene: MonitorScene): Nudge[];
}
