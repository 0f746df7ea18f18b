// An audit from the auditor's start until the user has seen its close line. It outlives a host that dies.
import { rmSync } from "node:fs";
import * as z from "zod/mini";
import { replyExactly } from "../platform/hook.ts";
import { type Format, inspectStored, readStored, writeStored } from "../platform/store.ts";
import { noteEnded, readEnded } from "../routing/ended.ts";
import { faultLine, withDetails } from "./close-line.ts";
import type { Closed } from "./finish.ts";
import { handoffFiles, handoffPath } from "./paths.ts";
import { runRecordSchema } from "./run-record.ts";

const handoffSchema = z.object({
  v: z.literal(1),
  /** The session that asked for the audit, and the one under audit. */
  sessionId: z.string(),
  subject: z.object({ sessionId: z.optional(z.string()), transcript: z.optional(z.string()) }),
  folder: z.string(),
  hostPid: z.number(),
  agentId: z.string(),
  agentTranscript: z.optional(z.string()),
  brief: z.optional(z.string()),
  /** The parts that have no answer yet. Each has its brief in a file. */
  parts: z.optional(
    z.array(
      z.object({ path: z.string(), items: z.array(z.string()), through: z.optional(z.string()), line: z.number() }),
    ),
  ),
  startedAt: z.number(),
  retried: z.optional(z.boolean()),
  /** Set once the findings are routed. */
  closed: z.optional(
    z.object({
      line: z.string(),
      details: z.optional(z.array(z.string())),
      request: z.optional(z.string()),
      record: z.optional(runRecordSchema),
    }),
  ),
});

export type Handoff = z.output<typeof handoffSchema>;
export type Closing = NonNullable<Handoff["closed"]>;

const HANDOFF: Format<Handoff> = { holds: "audits under way", parser: handoffSchema };

const pathOf = ({ sessionId, subject }: Handoff): string => handoffPath(sessionId, subject.transcript ?? "");

export function readHandoffs(sessionId?: string): Handoff[] {
  const ours = handoffFiles(sessionId).filter((path) => inspectStored(path, HANDOFF).state !== "newer");
  return ours.flatMap((path) => readStored(path, HANDOFF) ?? []);
}

export function saveHandoff(handoff: Handoff): void {
  writeStored(pathOf(handoff), HANDOFF, handoff);
}

export function dropHandoff(handoff: Handoff): void {
  for (const path of [handoff.brief, ...(handoff.parts ?? []).map((part) => part.path)])
    if (path) rmSync(path, { force: true });
  rmSync(pathOf(handoff), { force: true });
}

/** A fault, such as a broken config, is told to the user, and leaves the session waiting. */
async function closingForFault({ subject, folder, sessionId }: Handoff, error: unknown): Promise<Closing> {
  const { sessionId: id, transcript } = subject;
  const line = faultLine(error, id === sessionId ? "/session-audit again" : "/session-audit last");
  if (id && transcript) await noteEnded(folder, { ...readEnded(id), sessionId: id, transcript, fault: line });
  return { line };
}

export async function closeHandoff(handoff: Handoff, finish: () => Promise<Closed>): Promise<Closing> {
  const closed = await finish().catch((error: unknown) => closingForFault(handoff, error));
  saveHandoff({ ...handoff, closed });
  return closed;
}

export function closingText(closing: Closing): string {
  return closing.request ? `${withDetails(closing)}\n${closing.request}` : withDetails(closing);
}

export function closingInstruction(closing: Closing): string {
  return replyExactly(closingText(closing));
}
