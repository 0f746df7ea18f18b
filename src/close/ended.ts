// Sessions that ended, with the findings that wait for the user to route them.
import { rmSync } from "node:fs";
import * as z from "zod/mini";
import { statePath } from "../platform/folders.ts";
import { asObject, isObject } from "../platform/json.ts";
import { findProject } from "../platform/project.ts";
import type { Findings } from "../routing/findings.ts";
import { readAllStored, readStored, writeStored } from "../routing/stored.ts";
import { dropNotice } from "./notices.ts";
import { sessionFileName } from "./paths.ts";

const endedSchema = z.object({
  v: z.literal(1),
  sessionId: z.string(),
  transcript: z.string(),
  root: z.string(),
  time: z.string(),
  /** Kept whole, since the host prunes transcripts. */
  findings: z.optional(
    z.custom<Findings>((value) => Array.isArray(asObject(value).failures) && isObject(asObject(value).session)),
  ),
  /** Why it could not be audited. */
  fault: z.optional(z.string()),
});

export type EndedSession = z.output<typeof endedSchema>;

const endedPath = (sessionId: string): string => statePath("ended", `${sessionFileName(sessionId)}.json`);

export function isWaiting({ findings, fault }: EndedSession): boolean {
  return findings !== undefined || fault !== undefined;
}

export function readEnded(sessionId: string): EndedSession | undefined {
  return readStored(endedPath(sessionId), endedSchema);
}

/** A project's ended sessions, newest first. */
export function endedSessions(folder: string): EndedSession[] {
  const { root } = findProject(folder);
  const own = readAllStored(statePath("ended"), endedSchema).filter((session) => session.root === root);
  return own.sort((a, b) => b.time.localeCompare(a.time));
}

/** Of the sessions with nothing waiting, only the newest is kept. */
export function noteEnded(folder: string, session: Omit<EndedSession, "v" | "root" | "time">): void {
  for (const older of endedSessions(folder)) if (!isWaiting(older)) rmSync(endedPath(older.sessionId), { force: true });
  const note: EndedSession = { v: 1, ...session, root: findProject(folder).root, time: new Date().toISOString() };
  writeStored(endedPath(session.sessionId), note);
}

/** What `last` means: the newest session with something waiting, else the newest other than the current one. */
export function lastSession(folder: string, currentId?: string): EndedSession | undefined {
  const sessions = endedSessions(folder);
  return sessions.find(isWaiting) ?? sessions.find(({ sessionId }) => sessionId !== currentId);
}

export function stopWaiting(sessionId: string): void {
  const session = readEnded(sessionId);
  if (!session || !isWaiting(session)) return;
  const routed: EndedSession = { ...session, findings: undefined, fault: undefined };
  writeStored(endedPath(sessionId), routed);
  dropNotice(session.root, sessionId);
}
