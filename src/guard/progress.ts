// Where the guard keeps how far it has followed each session. A cache: it can be deleted at any time.
import { join } from "node:path";
import { privateTempFolder } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { removeOldFiles } from "../platform/stamps.ts";

const KEPT_FOR_MS = 24 * 60 * 60_000;

export function progressPath(transcript: string): string {
  return join(privateTempFolder("guard"), `${shortHash(transcript)}.json`);
}

export function pruneProgress(): void {
  removeOldFiles(privateTempFolder("guard"), KEPT_FOR_MS);
}
