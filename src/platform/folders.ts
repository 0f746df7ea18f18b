import { chmodSync, lstatSync, mkdirSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { shortHash } from "./hash.ts";

/** `~/.claude`, or where CLAUDE_CONFIG_DIR moved it. */
export function claudeFolder(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
}

/** A path from the user's config: `~/rules` and `rules` both start at the home folder. */
export function fromHome(configured: string): string {
  return resolve(homedir(), configured.replace(/^~(?:[\\/]|$)/, ""));
}

export function userConfigHome(): string {
  return process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
}

/** A path in the state folder. It makes nothing, so read-only commands can use it. */
export function statePath(...parts: string[]): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "session-audit", ...parts);
}

/** A folder in the state folder, made private where it is missing: it holds quotes from transcripts. */
export function stateFolder(...parts: string[]): string {
  const path = statePath(...parts);
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

/** A folder under the shared temp folder that no other user can have planted or can read. */
export function privateTempFolder(...parts: string[]): string {
  const uid = process.getuid?.();
  const root = join(tmpdir(), `session-audit-${uid ?? "user"}`);
  mkdirSync(root, { recursive: true, mode: 0o700 });
  const stats = lstatSync(root);
  if (!stats.isDirectory() || (uid !== undefined && stats.uid !== uid)) {
    throw new Error(`${root} is not a folder that this user owns`);
  }
  if (uid !== undefined && (stats.mode & 0o077) !== 0) chmodSync(root, 0o700);
  const path = join(root, ...parts);
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

/** Whether an id from outside, such as a session id, can be a file name without naming another folder. */
export function isSafeName(name: string): boolean {
  return /^[A-Za-z0-9][\w.-]{0,199}$/.test(name);
}

export function sessionFileName(sessionId: string): string {
  return isSafeName(sessionId) ? sessionId : shortHash(sessionId);
}
