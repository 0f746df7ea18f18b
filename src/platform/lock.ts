import { linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "./errors.ts";
import { isAlive, startedAt, startMark } from "./processes.ts";

const DOUBT_AFTER_MS = 3000;
/** Only where the system does not say when a process began does age alone free a lock. */
const STALE_AFTER_MS = 10 * 60_000;

/** A process id can be reused, so a lock also holds its holder's start, where that costs nothing to know. */
const ownName = (): string => [process.pid, startMark(process.pid) ?? []].flat().join(" ");

/** For file systems without hard links, such as exFAT and some shared folders. The lock is empty for a moment. */
function tryCreate(path: string): boolean {
  try {
    writeFileSync(path, ownName(), { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** A hard link appears with its content or not at all, so a lock always names its holder. */
function tryTake(path: string): boolean {
  const draft = `${path}.${process.pid}.${Math.random().toString(36).slice(2)}`;
  writeFileSync(draft, ownName());
  try {
    linkSync(draft, path);
    return true;
  } catch (error) {
    return errorCode(error) !== "EEXIST" && tryCreate(path);
  } finally {
    rmSync(draft, { force: true });
  }
}

async function hasEnded(holder: string, takenAt: number): Promise<boolean> {
  const [pid, mark] = [Number.parseInt(holder, 10), holder.split(" ")[1]];
  const age = Date.now() - takenAt;
  if (holder === "") return age > DOUBT_AFTER_MS;
  if (!isAlive(pid)) return true;
  const markNow = mark && startMark(pid);
  if (markNow) return markNow !== mark;
  if (age < DOUBT_AFTER_MS) return false;
  const began = await startedAt(pid);
  return began === undefined ? age > STALE_AFTER_MS : began > takenAt + DOUBT_AFTER_MS;
}

async function isAbandoned(path: string): Promise<boolean> {
  try {
    const holder = readFileSync(path, "utf8");
    // The holder may have finished, and another taken the lock, while we asked after it.
    return (await hasEnded(holder, statSync(path).mtimeMs)) && readFileSync(path, "utf8") === holder;
  } catch {
    return false;
  }
}

/** Only one waiter may break a dead holder's lock: a second would remove the lock that the first then took. */
async function breakIfAbandoned(path: string): Promise<void> {
  if (!(await isAbandoned(path))) return;
  const breaker = `${path}.break`;
  if (!tryTake(breaker)) {
    await breakIfAbandoned(breaker);
    return;
  }
  if (await isAbandoned(path)) rmSync(path, { force: true });
  rmSync(breaker, { force: true });
}

/** Runs `work` while holding the lock file at `path`. A holder that died does not keep it. */
export async function withLock<T>(path: string, work: () => T | Promise<T>, waitMs: number = 60_000): Promise<T> {
  mkdirSync(dirname(path), { recursive: true });
  const started = Date.now();
  while (!tryTake(path)) {
    if (Date.now() > started + waitMs) throw new Error(`another process has held ${path} for over ${waitMs / 1000} s`);
    await breakIfAbandoned(path);
    await sleep(10 + Math.random() * 30 + Math.min((Date.now() - started) / 20, 500));
  }
  try {
    return await work();
  } finally {
    rmSync(path, { force: true });
  }
}
