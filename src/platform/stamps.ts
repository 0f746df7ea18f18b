// What a file's metadata tells without reading it: whether it has changed, and whether it is old.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "./files.ts";

/** By path. Plain JSON. */
export type Stamps = Record<string, string>;

/** Differs after any change to the file; empty where there is none. */
export function fileStamp(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}

export function anyChanged(stamps: Stamps): boolean {
  return Object.entries(stamps).some(([path, stamp]) => fileStamp(path) !== stamp);
}

export function removeOldFiles(folder: string, keptForMs: number): void {
  for (const path of listFolder(folder).map((name) => join(folder, name))) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile() && Date.now() - stats.mtimeMs > keptForMs) rmSync(path, { force: true });
  }
}
