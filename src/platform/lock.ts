import { linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "./errors.ts";
import { isAlive } from "./processes.ts";

// A process id can be reused, so age alone also frees a lock.
const STALE_AFTER_MS = 10 * 60_000;
const UNNAMED_AFTER_MS = 3000;

/** For file systems without hard links, such as exFAT and some shared folders. The lock is empty for a moment. */
function tryCreate(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** A hard link appears with its content or not at all, so a lock always names its holder. */
function tryTake(path: string): boolean {
  const draft = `${path}.${process.pid}.${Math.random().toString(36).slice(2)}`;
  writeFileSync(draft, String(process.pid));
  try {
    linkSync(draft, path);
    return true;
  } catch (error) {
    return errorCode(error) !== "EEXIST" && tryCreate(path);
  } finally {
    rmSync(draft, { force: true });
  }
}

function isAbandoned(path: string): boolean {
  try {
    const holder = readFileSync(path, "utf8");
    const age = Date.now() - statSync(path).mtimeMs;
    return holder === "" ? age > UNNAMED_AFTER_MS : !isAlive(Number(holder)) || age > STALE_AFTER_MS;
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
