import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statfsSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { decodeText } from "./encoding.ts";
import { errorCode, fileFault, UserError } from "./errors.ts";
import { MAX_TEXT_FILE_BYTES } from "./limits.ts";

/** A pipe or a device may never end, so one is read only where the user named it. */
function readBytes(path: string, maxBytes: number, named: boolean): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.size > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes / 1024 / 1024} MB`);
    if (!named && !stats.isFile() && !stats.isDirectory()) throw new Error("it is not an ordinary file");
    return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw new UserError(`Cannot read ${path}: ${fileFault(error)}`);
  }
}

/** A text file as people save it (see decodeText), or undefined where there is none. Other faults name the file. */
export function readText(path: string, maxBytes: number = MAX_TEXT_FILE_BYTES): string | undefined {
  const bytes = readBytes(path, maxBytes, false);
  return bytes && decodeText(bytes);
}

/** For a file that we or the host wrote. It spares a hook the time that the detector of encodings takes to load. */
export function readUtf8(path: string, maxBytes: number = MAX_TEXT_FILE_BYTES): string | undefined {
  const bytes = readBytes(path, maxBytes, false);
  return bytes && new TextDecoder().decode(bytes);
}

/** For a file that the user named, whose absence is a mistake. */
export function readNamedText(path: string, maxBytes: number = MAX_TEXT_FILE_BYTES): string {
  const bytes = readBytes(path, maxBytes, true);
  if (!bytes) throw new UserError(`Cannot read ${path}: there is no such file`, "Check the path");
  return decodeText(bytes);
}

/** Readers see the old file or the new one, never a part. Makes the folder where it is missing. */
export function writeAtomic(path: string, content: string | Buffer, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.${Math.random().toString(36).slice(2)}.tmp`;
  try {
    writeFileSync(draft, content, { mode, flag: "wx" });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Throws where the disk that holds `path` has no block left. Some network drives report no size at all. */
export function checkRoom(path: string): void {
  const { blocks, bavail } = statfsSync(path);
  if (blocks > 0 && bavail === 0) throw new Error("the disk is full");
}

/** The sorted names in a folder; none where it cannot be listed. */
export function listFolder(path: string): string[] {
  try {
    return readdirSync(path).sort();
  } catch {
    return [];
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
