import { basename, dirname, join, resolve } from "node:path";
import { existingPath, isWithin } from "../headless/gate.ts";
import { isFile } from "../platform/files.ts";

export type OwnedFile = { path: string } | { reason: string };

/** Where a path leads, through its links, as far as it exists. */
function leadsTo(path: string): string {
  return existingPath(path) ?? (dirname(path) === path ? path : join(leadsTo(dirname(path)), basename(path)));
}

/** The real path of a file that a manifest names, where it lies inside `within`. Both folders are real paths. */
export function ownedFile(folder: string, named: string, within: string = folder): OwnedFile {
  const path = leadsTo(resolve(folder, named.slice(0, 4096).replaceAll("\\", "/")));
  if (!isWithin(within, path))
    return { reason: `${named} leads outside ${within === folder ? "the run folder" : within}` };
  if (isFile(path)) return { path };
  return { reason: `${named} ${existingPath(path) ? "is not a file" : "is missing"}` };
}
