// One file for each delivery: whole while it is open, and only a pointer once it is done.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { shortHash } from "../platform/hash.ts";
import type { Project } from "../platform/project.ts";
import { type Format, namesSetAside, readAllStored, writeStored } from "../platform/store.ts";
import { attemptSchema } from "./destination.ts";
import { itemSchema, type Placement, placementSchema } from "./item.ts";
import { JOURNAL_HOLDS, journalPath } from "./journal-paths.ts";

const common = {
  v: z.literal(1),
  key: z.string(),
  /** Set for a finding, with the breaches that it carries. */
  rule_id: z.optional(z.string()),
  breaches: z.array(z.string()),
};

const openSchema = z.object({ ...common, item: itemSchema, attempt: z.optional(attemptSchema) });
const doneSchema = z.object({ ...common, placement: placementSchema });

export type OpenDelivery = z.output<typeof openSchema>;
export type DoneDelivery = z.output<typeof doneSchema>;

export interface Journal {
  open: OpenDelivery[];
  done: DoneDelivery[];
  /** Set where a finished delivery's entry was damaged. Its file's name still tells whether it had this key. */
  wasDone?: (key: string) => boolean;
}

const OPEN: Format<OpenDelivery> = { holds: JOURNAL_HOLDS, parser: openSchema };
const DONE: Format<DoneDelivery> = { holds: JOURNAL_HOLDS, parser: doneSchema };

const entryName = (key: string): string => `${shortHash(key)}.json`;

const entryPath = (project: Project | undefined, part: "open" | "done", key: string): string =>
  join(journalPath(project, part), entryName(key));

export function readJournal(project: Project | undefined): Journal {
  // Open ones first: a delivery that is closed meanwhile is then seen twice, never missed.
  const open = readAllStored(journalPath(project, "open"), OPEN);
  const done = readAllStored(journalPath(project, "done"), DONE);
  const damaged = new Set(namesSetAside(journalPath(project, "done")));
  return { open, done, wasDone: damaged.size > 0 ? (key): boolean => damaged.has(entryName(key)) : undefined };
}

export function saveOpen(project: Project | undefined, delivery: OpenDelivery): void {
  writeStored(entryPath(project, "open", delivery.key), OPEN, delivery);
}

export function closeDelivery(project: Project | undefined, delivery: OpenDelivery, placement: Placement): void {
  const { key, rule_id, breaches } = delivery;
  const done: DoneDelivery = { v: 1, key, rule_id, breaches, placement };
  writeStored(entryPath(project, "done", key), DONE, done);
  rmSync(entryPath(project, "open", key), { force: true });
}
