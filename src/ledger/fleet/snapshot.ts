import { basename } from "node:path";
import * as z from "zod/mini";
import { UserError } from "../../platform/errors.ts";
import { readJsonFile } from "../json-file.ts";
import { machineId } from "../machine.ts";
import { type LedgerSummary, summary } from "../query.ts";

const count = z.int().check(z.gte(0));
const time = z.iso.datetime({ offset: true });

const ledgerBlock: z.ZodMiniType<LedgerSummary> = z.object({
  days: count,
  events: count,
  items: count,
  last_ts: z.nullable(time),
  top: z.array(z.object({ name: z.string(), count })),
});

const snapshotSchema = z.object({
  v: z.literal(1),
  machine: z.string(),
  ts: time,
  projects: z.array(z.object({ project: z.string(), ledger: z.nullable(ledgerBlock) })),
});

export type Snapshot = z.output<typeof snapshotSchema>;

/** It names projects by their folder's name alone, since it is made to travel. */
export function takeSnapshot(roots: string[], window: { days?: number; now: number }): Snapshot {
  const projects = roots.map((root) => ({ project: basename(root), ledger: summary(root, window) }));
  return { v: 1, machine: machineId(), ts: new Date(window.now).toISOString(), projects };
}

export function readSnapshot(path: string): Snapshot {
  const snapshot = readJsonFile(path, snapshotSchema, "Make it with `session-audit fleet snapshot --json`");
  if (!snapshot) throw new UserError(`Cannot read ${path}: there is no such file`, "Check the path");
  return snapshot;
}
