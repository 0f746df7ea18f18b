// A transcript may lie anywhere, so `dismiss` and `show` can find its keys only by a note of those that were shown.
import { join } from "node:path";
import * as z from "zod/mini";
import { privateTempFolder } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { removeOldFiles } from "../platform/stamps.ts";
import { type Format, readAllStored, writeStored } from "../platform/store.ts";
import { keysOf } from "./identity.ts";
import type { AuditResult } from "./result.ts";

const KEPT_FOR_MS = 30 * 24 * 60 * 60_000;

const auditSchema = z.object({
  transcript: z.string(),
  cwd: z.optional(z.string()),
  ruleFiles: z.optional(z.array(z.string())),
  preset: z.optional(z.literal("all")),
  enable: z.optional(z.array(z.string())),
});

/** How to run the same checks again. */
type ShownAudit = z.output<typeof auditSchema>;

const SHOWN: Format<{ keys: string[]; audit?: ShownAudit }> = {
  holds: "keys that were shown",
  parser: z.object({ keys: z.array(z.string()), audit: z.optional(auditSchema) }),
  cache: true,
};

/** Keeps keys and paths, and nothing that was said, in the temp folder. It never fails a command. */
export function noteShown(keys: string[], audit?: ShownAudit): void {
  if (keys.length === 0) return;
  try {
    const folder = privateTempFolder("keys");
    removeOldFiles(folder, KEPT_FOR_MS);
    writeStored(join(folder, `${shortHash(keys.join() + audit?.transcript)}.json`), SHOWN, { keys, audit });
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

export function auditsThatShowed(sought: string[]): ShownAudit[] {
  return readAllStored(privateTempFolder("keys"), SHOWN).flatMap(({ keys, audit }) =>
    audit && keys.some((key) => sought.includes(key)) ? audit : [],
  );
}
