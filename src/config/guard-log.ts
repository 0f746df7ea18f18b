// When each guard was set, so that a report can tell the sessions before it from those after.
import * as z from "zod/mini";
import { findProject, guardLogPath } from "../platform/project.ts";
import { type Format, inspectStored, updateStored } from "../platform/store.ts";
import { guardModeSchema } from "./rules.ts";

export type GuardMode = z.output<typeof guardModeSchema>;

/** `time` is in milliseconds, and 0 for a guard that is older than the log. */
const changeSchema = z.object({ id: z.string(), mode: guardModeSchema, time: z.number() });

export type GuardChange = z.output<typeof changeSchema>;

const LOG: Format<{ changes: GuardChange[] }> = {
  holds: "the times at which guards were set",
  parser: z.object({ changes: z.array(changeSchema) }),
};

const logPath = (folder: string): string => guardLogPath(findProject(folder));

/** Oldest first. A damaged log counts as empty until the next change sets it aside. */
export function guardChanges(folder: string): GuardChange[] {
  const stored = inspectStored(logPath(folder), LOG);
  return stored.state === "whole" ? stored.value.changes : [];
}

export function guardAt(changes: GuardChange[], id: string, time: number): GuardMode {
  return changes.findLast((change) => change.id === id && change.time <= time)?.mode ?? "off";
}

function newChanges(log: GuardChange[], standing: GuardChange[], time: number): GuardChange[] {
  const ended = [...new Set(log.map(({ id }) => id))].filter((id) => !standing.some((guard) => guard.id === id));
  return [
    ...standing.map((guard) => (log.some(({ id }) => id === guard.id) ? { ...guard, time } : guard)),
    ...ended.map((id): GuardChange => ({ id, mode: "off", time })),
  ].filter(({ id, mode }) => guardAt(log, id, Infinity) !== mode);
}

/** Notes what differs from the log at `time`. A guard that is new to it keeps its own time. */
export async function noteGuards(folder: string, standing: GuardChange[], time: number): Promise<void> {
  if (newChanges(guardChanges(folder), standing, time).length === 0) return;
  await updateStored(logPath(folder), LOG, (log) => {
    const changes = log?.changes ?? [];
    return { changes: [...changes, ...newChanges(changes, standing, time)] };
  });
}
