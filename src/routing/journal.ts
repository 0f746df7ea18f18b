// One file for each delivery: whole while it is open, and only a pointer once it is done.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { keyOf, splitName } from "../findings/identity.ts";
import { stateFolder } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { withLock } from "../platform/lock.ts";
import type { Project } from "../platform/project.ts";
import { type Format, namesSetAside, readAllStored, writeStored } from "../platform/store.ts";
import { attemptSchema } from "./destination.ts";
import { itemSchema, type Placement, placementSchema } from "./item.ts";
import { JOURNAL_HOLDS, journalPath } from "./journal-paths.ts";

const LOCK_WAIT_MS = 240_000;

const retractionSchema = z.object({ state: z.enum(["Dismissed", "Withdrawn"]), reason: z.string() });

/** Why a routed breach no longer stands: the user dismissed it, or an auditor overturned it. */
export type Retraction = z.output<typeof retractionSchema>;

const common = {
  v: z.literal(1),
  key: z.string(),
  /** Set for a finding, with the breaches that it carries. */
  rule_id: z.optional(z.string()),
  breaches: z.array(z.string()),
  /** The other rules of a skipped checklist. */
  also: z.optional(z.array(z.string())),
  /** By the breach's key. */
  retracted: z.optional(z.record(z.string(), retractionSchema)),
};

const openSchema = z.object({ ...common, item: itemSchema, attempt: z.optional(attemptSchema) });
const doneSchema = z.object({ ...common, placement: placementSchema, at: z.optional(z.number()) });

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

export function dropOpen(project: Project | undefined, { key }: OpenDelivery): void {
  rmSync(entryPath(project, "open", key), { force: true });
}

export function saveDone(project: Project | undefined, delivery: DoneDelivery): void {
  writeStored(entryPath(project, "done", delivery.key), DONE, delivery);
}

export function closeDelivery(
  project: Project | undefined,
  delivery: OpenDelivery,
  placement: Placement,
): DoneDelivery {
  const { item: _item, attempt: _attempt, ...pointer } = delivery;
  const done = { ...pointer, placement, at: Date.now() };
  saveDone(project, done);
  dropOpen(project, delivery);
  return done;
}

export function keysOfDelivery({ breaches }: Pick<DoneDelivery, "breaches">): string[] {
  return breaches.map(keyOf);
}

/** The ids of the rules whose breaches these carry. */
export function rulesOfDeliveries(deliveries: Pick<DoneDelivery, "breaches">[]): string[] {
  return deliveries.flatMap(({ breaches }) => breaches.map((name) => splitName(name)[0]));
}

/** Set once none of its breaches stands. */
export function retractionOf(delivery: Pick<DoneDelivery, "breaches" | "retracted">): Retraction | undefined {
  const each = keysOfDelivery(delivery).map((key) => delivery.retracted?.[key]);
  return each.includes(undefined) ? undefined : each[0];
}

/** One process at a time changes a project's journal. */
export function withJournal<T>(project: Project | undefined, work: (journal: Journal) => Promise<T>): Promise<T> {
  stateFolder();
  return withLock(journalPath(project, "lock"), () => work(readJournal(project)), LOCK_WAIT_MS);
}
