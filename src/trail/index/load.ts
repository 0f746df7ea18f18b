import { readFileSync, statSync } from "node:fs";
import { isFolder, listFolder, writeAtomic } from "../../platform/files.ts";
import { stateFolder } from "../../platform/folders.ts";
import { logFault } from "../../platform/log.ts";
import { type Project, projectStatePath } from "../../platform/project.ts";
import { BUILD_ID } from "../../platform/version.ts";
import { INDEX_NAME, isRecordName, pathToWrite, trailPath } from "../folder.ts";
import { historyStamp } from "../git/read.ts";
import { formatIndex, type Index, parseIndex } from "./format.ts";

/**
 * Up to this many records, each query looks at every file. Past it that would outlast the query, so it is skipped
 * while the folder's own time shows that no file was added, removed or replaced since the last look.
 */
const ALWAYS_CHECKED = 2000;
/** File times move in ticks, so a second change right after the first can leave them as they were. */
const TICK_MS = 50;

function readOrEmpty(path: string): string {
  try {
    return readFileSync(path).toString("latin1");
  } catch {
    return "";
  }
}

function stampOf(path: string): string {
  try {
    const { size, ctimeMs } = statSync(path);
    return `${size} ${ctimeMs}`;
  } catch {
    return "";
  }
}

function hasStamps({ sessions, unreadable }: Index, stamps: Map<string, string>): boolean {
  const files = [...sessions, ...unreadable].filter(({ name }) => name !== "");
  return files.length === stamps.size && files.every(({ name, stamp }) => stamps.get(name) === stamp);
}

/** The index is only a cache, so a folder that cannot be written to still answers. */
function tryToSave(save: () => void): void {
  try {
    save();
  } catch (error) {
    logFault("trail-index", error);
  }
}

/** The index, brought up to date and saved where it was missing, stale or corrupt. */
export async function loadIndex(project: Project): Promise<Index> {
  const [folder, path] = [trailPath(project), trailPath(project, INDEX_NAME)];
  const lookedAt = Date.now();
  const look = `${stampOf(folder)} ${stampOf(path)}`;
  const lastLook = projectStatePath(project, "trail", "last-look");
  const old = parseIndex(readOrEmpty(path), BUILD_ID);
  const history = historyStamp(project);
  const current = old?.history === history ? old : undefined;
  const isLarge = (old?.sessions.length ?? 0) > ALWAYS_CHECKED;
  if (current && isLarge && readOrEmpty(lastLook) === look) return current;

  const names = listFolder(folder).filter(isRecordName);
  const stamps = new Map(names.map((name) => [name, stampOf(`${folder}/${name}`)]));
  if (current && hasStamps(current, stamps)) {
    if (isLarge && lookedAt - statSync(folder).ctimeMs > TICK_MS) {
      tryToSave(() => {
        stateFolder();
        writeAtomic(lastLook, look);
      });
    }
    return current;
  }
  const { refreshIndex } = await import("./refresh.ts");
  const index = refreshIndex(project, old, stamps, history);
  if (isFolder(folder)) tryToSave(() => writeAtomic(pathToWrite(project, INDEX_NAME), formatIndex(index), 0o600));
  return index;
}
