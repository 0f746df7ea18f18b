// Where the close flow keeps its state. Hooks that usually have nothing to do look here and load no more.
import { join } from "node:path";
import { listFolder } from "../platform/files.ts";
import { statePath } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";

/** One session has one hand-off for each transcript that it is having audited. */
export function handoffPath(sessionId: string, transcript: string): string {
  return statePath("handoffs", `${shortHash(sessionId)}-${shortHash(transcript)}.json`);
}

/** The hand-offs of one session, or of all. */
export function handoffFiles(sessionId?: string): string[] {
  const folder = statePath("handoffs");
  const prefix = sessionId === undefined ? "" : `${shortHash(sessionId)}-`;
  const names = listFolder(folder).filter((name) => name.startsWith(prefix) && name.endsWith(".json"));
  return names.map((name) => join(folder, name));
}

export function exitsFolder(): string {
  return statePath("exits");
}

export function exitPath(sessionId: string): string {
  return join(exitsFolder(), `${shortHash(sessionId)}.json`);
}
