// Sessions that ended, with the findings that wait for the user to route them.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import { keysOf } from "../findings/identity.ts";
import { sessionFileName, stateFolder, statePath } from "../platform/folders.ts";
import { asObject, isObject } from "../platform/json.ts";
import { rememberProject } from "../platform/known-projects.ts";
import { withLock } from "../platform/lock.ts";
import { currentRoot, findProject, folderNow } from "../platform/project.ts";
import { type Format, readAllStored, readStored, writeStored } from "../platform/store.ts";
import type { Findings } from "./narrow.ts";
import { narrowed } from "./narrow.ts";
import { dropNotice } from "./notices.ts";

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

const ENDED: Format<EndedSession> = { holds: "waiting findings", parser: endedSchema };

const endedPath = (sessionId: string): string => statePath("ended", `${sessionFileName(sessionId)}.json`);

export function isWaiting({ findings, fault }: EndedSession): boolean {
  return findings !== undefined || fault !== undefined;
}

export function readEnded(sessionId: string): EndedSession | undefined {
  return readStored(endedPath(sessionId), ENDED);
}

/** A project's ended sessions, newest first. */
export function endedSessions(folder: string): EndedSession[] {
  const root = currentRoot(findProject(folder));
  const own = readAllStored(statePath("ended"), ENDED).filter((session) => folderNow(session.root) === root);
  return own.sort((a, b) => b.time.localeCompare(a.time));
}

/** One lock for all, since noting one session removes others, which may be getting their findings just then. */
const inTurn = (work: () => void): Promise<void> => withLock(join(stateFolder(), "ended.lock"), work);

/** Of the sessions with nothing waiting, only the newest is kept. */
export function noteEnded(folder: string, session: Omit<EndedSession, "v" | "root" | "time">): Promise<void> {
  return inTurn(() => {
    const project = findProject(folder);
    rememberProject(project);
    const note: EndedSession = { v: 1, ...session, root: project.root, time: new Date().toISOString() };
    writeStored(endedPath(session.sessionId), ENDED, note);
    for (const older of endedSessions(folder)) {
      if (!isWaiting(older) && older.sessionId !== session.sessionId)
        rmSync(endedPath(older.sessionId), { force: true });
    }
  });
}

/** What `last` means: the newest session with something waiting, else the newest other than the current one. */
export function lastSession(folder: string, currentId?: string): EndedSession | undefined {
  const sessions = endedSessions(folder);
  return sessions.find(isWaiting) ?? sessions.find(({ sessionId }) => sessionId !== currentId);
}

function release(session: EndedSession): void {
  writeStored(endedPath(session.sessionId), ENDED, { ...session, findings: undefined, fault: undefined });
  dropNotice(session.root, session.sessionId);
}

export async function stopWaiting(sessionId: string): Promise<void> {
  if (!readEnded(sessionId)) return;
  await inTurn(() => {
    const session = readEnded(sessionId);
    if (session && isWaiting(session)) release(session);
  });
}

/** Takes the breaches with these keys out of a project's waiting findings. */
export function dropWaiting(folder: string, keys: string[]): Promise<void> {
  return inTurn(() => {
    for (const ended of endedSessions(folder)) {
      if (!ended.findings) continue;
      const { failures: before, session } = ended.findings;
      const failures = before.flatMap((finding) =>
        narrowed(
          finding,
          finding.evidence.filter((at) => !keysOf(finding.rule_id, at, session).some((key) => keys.includes(key))),
        ),
      );
      if (isDeepStrictEqual(failures, before)) continue;
      if (failures.length === 0 && !ended.fault) release(ended);
      else writeStored(endedPath(ended.sessionId), ENDED, { ...ended, findings: { ...ended.findings, failures } });
    }
  });
}
