import { linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "./errors.ts";
import { isAlive } from "./processes.ts";

// A process id can be reused, so age alone also frees a lock.
const STALE_AFTER_MS = 10 * 60_000;

/** A hard link appears with its content or not at all, so a lock always names its holder. */
function tryTake(path: string): boolean {
  const draft = `${path}.${process.pid}.${Math.random().toString(36).slice(2)}`;
  writeFileSync(draft, String(process.pid));
  try {
    linkSync(draft, path);
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

function isAbandoned(path: string): boolean {
  try {
    return !isAlive(Number(readFileSync(path, "utf8"))) || Date.now() - statSync(path).mtimeMs > STALE_AFTER_MS;
  } catch {
    return false;
  }
}

/** Only one waiter may break a dead holder's lock: a second would remove the lock that the first then took. */
function breakIfAbandoned(path: string): void {
  if (!isAbandoned(path)) return;
  const breaker = `${path}.break`;
  if (!tryTake(breaker)) {
    breakIfAbandoned(breaker);
    return;
  }
  if (isAbandoned(path)) rmSync(path, { force: true });
  rmSync(breaker, { force: true });
}

/** Runs `work` while holding the lock file at `path`. A holder that died does not keep it. */
export async function withLock<T>(path: string, work: () => T | Promise<T>, waitMs: number = 60_000): Promise<T> {
  mkdirSync(dirname(path), { recursive: true });
  const deadline = Date.now() + waitMs;
  while (!tryTake(path)) {
    if (Date.now() > deadline) throw new Error(`another process has held ${path} for over ${waitMs / 1000} s`);
    breakIfAbandoned(path);
    await sleep(10 + Math.random() * 30);
  }
  try {
    return await work();
  } finally {
    rmSync(path, { force: true });
  }
}
