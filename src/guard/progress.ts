import { statSync } from "node:fs";
import { join } from "node:path";
import { configFiles } from "../config/files.ts";
import type { Checkpoint } from "../engine/session-checks.ts";
import { readText, writeAtomic } from "../platform/files.ts";
import { privateTempFolder } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { asObject, parseJson } from "../platform/json.ts";
import { choicesPath, findProject } from "../platform/project.ts";
import { BUILD_ID } from "../platform/version.ts";
import type { Bookmark } from "../session/read.ts";
import type { GuardedRule } from "./modes.ts";

/** How far the guard has followed a session. A cache: it can be deleted at any time. */
export interface GuardProgress {
  /** The build, the transcript's identity and the settings that it holds for. */
  stamp: string;
  rules: GuardedRule[];
  bookmark: Bookmark;
  checkpoint: Checkpoint;
}

export function progressPath(transcript: string): string {
  return join(privateTempFolder("guard"), `${shortHash(transcript)}.json`);
}

export function stampOf(transcript: string, folder: string): string {
  const settings = [choicesPath(findProject(folder)), ...configFiles(folder).map(({ path }) => path)];
  const times = settings.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs);
  return [BUILD_ID, statSync(transcript).ino, ...times].join(" ");
}

export function readProgress(transcript: string, stamp: string): GuardProgress | undefined {
  const stored = asObject(parseJson(readText(progressPath(transcript)) ?? ""));
  // Only this very build wrote a file with this stamp, so its shape needs no check.
  const progress = stored.stamp === stamp ? (stored as unknown as GuardProgress) : undefined;
  return progress && (progress.bookmark.positions[""]?.offset ?? 0) <= statSync(transcript).size ? progress : undefined;
}

export function saveProgress(transcript: string, progress: GuardProgress): void {
  writeAtomic(progressPath(transcript), JSON.stringify(progress), 0o600);
}
