import { hostname } from "node:os";
import { join } from "node:path";
import * as z from "zod/mini";
import { claudeFolder } from "../platform/folders.ts";
import { readJsonFile } from "./json-file.ts";

const machinesSchema = z.object({ v: z.optional(z.literal(1)), machines: z.record(z.string(), z.array(z.string())) });

export function bareHostName(name: string = hostname()): string {
  return name.trim().split(".")[0] || "unknown";
}

/** This machine's id in machines.json, else its host name. It asks no network, since the hook calls it. */
export function machineId(): string {
  const shape = 'Write it as { "machines": { "ID": ["HOST NAME"] } }';
  const { machines = {} } = readJsonFile(join(claudeFolder(), "machines.json"), machinesSchema, shape) ?? {};
  const findBy = (spelling: (name: string) => string): string | undefined =>
    Object.entries(machines).find(([id, names]) => [id, ...names].map(spelling).includes(spelling(hostname())))?.[0];
  return findBy((name) => name.toLowerCase()) || findBy((name) => bareHostName(name).toLowerCase()) || bareHostName();
}
