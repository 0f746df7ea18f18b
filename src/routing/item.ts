import * as z from "zod/mini";

/** What makes a repository's issues ours to file: its owner has defined these labels. */
export const GATE_LABELS = ["status:needs-review", "type:chore"];

/** Something to file, worded for every destination. Put outside text through `inline` or `fenced` first. */
export const itemSchema = z.object({
  /** Names this delivery: an item whose key the project's journal knows is not filed again. */
  key: z.string(),
  scope: z.enum(["configurator", "project"]),
  title: z.string(),
  body: z.string(),
  /** For a public repository, where `body` holds quotes. */
  publicBody: z.optional(z.string()),
  /** Those that the repository has are applied. */
  labels: z.array(z.string()),
  /** What follows `- [BL-014] ` in a backlog. It carries no quotes. */
  backlogLine: z.string(),
  /** For a repository that others read, where the wording above would give away a personal rule. */
  discreet: z.optional(z.object({ title: z.string(), body: z.string(), backlogLine: z.string() })),
});

export type Item = z.output<typeof itemSchema>;

/** The states that we give an item. Any other is the user's, and stays. */
export const ITEM_STATES = ["Open", "Dismissed", "Withdrawn"] as const;

export type ItemState = (typeof ITEM_STATES)[number];

export const placementSchema = z.object({
  destination: z.string(),
  /** As the close line names it: `#128`, `BACKLOG.md BL-014`. */
  ref: z.string(),
  /** The address or the file's path. */
  location: z.string(),
  /** Why each earlier rung was passed over. */
  passed: z.optional(z.array(z.string())),
});

export type Placement = z.output<typeof placementSchema>;

export const routedSchema = z.object({ rule_id: z.string(), ...placementSchema.shape });

export type Routed = z.output<typeof routedSchema>;
