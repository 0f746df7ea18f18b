// A transcript may lie anywhere, so `dismiss` can tell a real key from a mistyped one only by a note of those shown.
import { join } from "node:path";
import * as z from "zod/mini";
import { privateTempFolder } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { removeOldFiles } from "../platform/stamps.ts";
import { type Format, readAllStored, writeStored } from "../platform/store.ts";
import { keysOf } from "./identity.ts";
import type { AuditResult } from "./result.ts";

const KEPT_FOR_MS = 30 * 24 * 60 * 60_000;

const SHOWN: Format<{ keys: string[] }> = {
  holds: "keys that were shown",
  parser: z.object({ keys: z.array(z.string()) }),
  cache: true,
};

/** Keeps the keys, and nothing else, in the temp folder. It never fails a command. */
export function noteShown(keys: string[]): void {
  if (keys.length === 0) return;
  try {
    const folder = privateTempFolder("keys");
    removeOldFiles(folder, KEPT_FOR_MS);
    writeStored(join(folder, `${shortHash(keys.join())}.json`), SHOWN, { keys });
  } catch {
    // `dismiss` also looks in the project's sessions, and has --force.
  }
}

export function keysIn({ failures, observations, leads, session }: AuditResult): string[] {
  return [...failures, ...observations, ...leads].flatMap(({ rule_id = "", evidence = [] }) =>
    [evidence].flat().flatMap((at) => keysOf(rule_id, at, session)),
  );
}

export function shownKeys(): string[] {
  return readAllStored(privateTempFolder("keys"), SHOWN).flatMap(({ keys }) => keys);
}
