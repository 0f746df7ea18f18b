import { join } from "node:path";
import { privateTempFolder } from "./folders.ts";
import { shortHash } from "./hash.ts";
import type { HookInput } from "./hook.ts";
import { asNumber, asString } from "./json.ts";
import { pathWithin, resolvePortable } from "./portable-path.ts";
import { realPath } from "./project.ts";
import { removeOldFiles } from "./stamps.ts";
import { type Format, readStored, storedFiles, writeStored } from "./store.ts";

const STALE_AFTER_MS = 24 * 60 * 60_000;

/** Tells a process that knows only its folder, such as a monitor, which session it serves. */
export interface Pointer {
  v: 1;
  sessionId: string;
  cwd: string;
  updatedAt: number;
  transcriptPath?: string;
  /** The host that runs the session: several can share a folder, and one changes session at /clear. */
  hostPid?: number;
}

const POINTER: Format<Pointer> = {
  holds: "a running session",
  cache: true,
  parser(fields): Pointer | undefined {
    const [sessionId, cwd, updatedAt] = [asString(fields.sessionId), asString(fields.cwd), asNumber(fields.updatedAt)];
    if (!sessionId || !cwd || updatedAt === undefined) return undefined;
    const optional = { transcriptPath: asString(fields.transcriptPath), hostPid: asNumber(fields.hostPid) };
    return { v: 1, sessionId, cwd, updatedAt, ...optional };
  },
};

export function hostPid(): number | undefined {
  return Number(process.env.CLAUDE_PID) || undefined;
}

export function writePointer(input: Pick<HookInput, "sessionId" | "cwd" | "transcriptPath">, now: number): void {
  if (!input.sessionId) return;
  const { sessionId, transcriptPath } = input;
  const cwd = realPath(input.cwd);
  // The host starts a hook with no shell between, so it is the parent.
  const pointer: Pointer = { v: 1, sessionId, cwd, updatedAt: now, transcriptPath, hostPid: hostPid() ?? process.ppid };
  const name = `${shortHash(cwd)}-${pointer.hostPid}.json`;
  writeStored(join(privateTempFolder("pointers"), name), POINTER, pointer);
}

export function prunePointers(): void {
  removeOldFiles(privateTempFolder("pointers"), STALE_AFTER_MS);
}

/** The freshest pointer of the given host; else of this very folder; else of a folder above or below it. */
export function findPointer(cwd: string, now: number, ownHostPid?: number): Pointer | undefined {
  const fresh = storedFiles(privateTempFolder("pointers"))
    .flatMap((path) => readStored(path, POINTER) ?? [])
    .filter(({ updatedAt }) => now - updatedAt <= STALE_AFTER_MS)
    .sort((a, b) => b.updatedAt - a.updatedAt);
  const here = resolvePortable("", realPath(cwd));
  const folderOf = (pointer: Pointer): string => resolvePortable("", pointer.cwd);
  return (
    fresh.find((pointer) => ownHostPid !== undefined && pointer.hostPid === ownHostPid) ??
    fresh.find((pointer) => folderOf(pointer) === here) ??
    fresh.find((pointer) => (pathWithin(here, folderOf(pointer)) ?? pathWithin(folderOf(pointer), here)) !== undefined)
  );
}
