import { join } from "node:path";
import type * as z from "zod/mini";
import { listFolder, readText, writeAtomic } from "../platform/files.ts";
import { stateFolder } from "../platform/folders.ts";
import { parseJson } from "../platform/json.ts";
import { logFault } from "../platform/log.ts";

/** One JSON file of the state folder. A damaged one is logged and costs only itself. */
export function readStored<T>(path: string, schema: z.ZodMiniType<T>): T | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  const { data } = schema.safeParse(parseJson(text));
  if (data === undefined) logFault("state", `${path} is damaged or from a newer version, and is ignored`);
  return data;
}

export function readAllStored<T>(folder: string, schema: z.ZodMiniType<T>): T[] {
  const names = listFolder(folder).filter((name) => name.endsWith(".json"));
  return names.flatMap((name) => readStored(join(folder, name), schema) ?? []);
}

export function writeStored(path: string, value: { v: number }): void {
  stateFolder();
  writeAtomic(path, `${JSON.stringify(value)}\n`, 0o600);
}
