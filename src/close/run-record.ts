// Every audit leaves one record, a clean one too. It points to the findings and holds no quote.
import { join } from "node:path";
import * as z from "zod/mini";
import { listFolder } from "../platform/files.ts";
import { sessionFileName, statePath } from "../platform/folders.ts";
import { type Format, readAllStored, writeStored } from "../platform/store.ts";
import { routedSchema } from "../routing/item.ts";

const costSchema = z.object({
  model: z.optional(z.string()),
  input_tokens: z.number(),
  output_tokens: z.number(),
  cache_read_tokens: z.number(),
  cache_write_tokens: z.number(),
  seconds: z.number(),
});

export const runRecordSchema = z.object({
  v: z.literal(1),
  id: z.string(),
  time: z.string(),
  session_id: z.string(),
  transcript: z.optional(z.string()),
  cwd: z.optional(z.string()),
  trigger: z.enum(["skill", "command", "exit"]),
  verdict: z.enum(["deviations", "none", "transcript-unavailable"]),
  auditor: z.enum(["not-run", "ran", "failed"]),
  /** What the auditor used. */
  cost: z.optional(costSchema),
  /** What a headless auditor cost. */
  cost_usd: z.optional(z.number()),
  /** How far the session had been audited. */
  last_work_line: z.number(),
  /** The id of each rule that was broken, routed or not. */
  broken: z.array(z.string()),
  observations: z.number(),
  /** What each observation said. They are never routed, so this is where to read them. */
  remarks: z.optional(z.array(z.string())),
  routed: z.array(routedSchema),
  already_routed: z.array(routedSchema),
  recovered: z.optional(z.array(routedSchema)),
  /** The close line. An audit at exit that routes nothing has none. */
  line: z.optional(z.string()),
});

export type RunRecord = z.output<typeof runRecordSchema>;
export type AuditorCost = z.output<typeof costSchema>;

const RUN_RECORD: Format<RunRecord> = { holds: "audit records", parser: runRecordSchema };

function runsFolder(sessionId: string): string {
  return statePath("runs", sessionFileName(sessionId));
}

/** A session's audits, oldest first. */
export function readRunRecords(sessionId: string): RunRecord[] {
  return readAllStored(runsFolder(sessionId), RUN_RECORD);
}

/** Every session's audits, a session at a time. */
export function* readAllRunRecords(): Generator<RunRecord> {
  for (const name of listFolder(statePath("runs"))) yield* readAllStored(statePath("runs", name), RUN_RECORD);
}

/** A record with an id that is already stored replaces it. */
export function saveRunRecord(record: RunRecord): void {
  writeStored(join(runsFolder(record.session_id), `${record.id}.json`), RUN_RECORD, record);
}
