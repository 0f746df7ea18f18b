// The issues and pull requests that a session has dealt with.
import { join } from "node:path";
import * as z from "zod/mini";
import { privateTempFolder } from "../../platform/folders.ts";
import type { Repository } from "../../platform/git.ts";
import { shortHash } from "../../platform/hash.ts";
import { type Format, readStored, updateStored } from "../../platform/store.ts";

const MAX_PER_ROLE = 50;
const LOCK_WAIT_MS = 5000;

const itemSchema = z.object({
  /** `opened` is a pull request. The rest are issues; `claimed` shows that the session works on one. */
  role: z.enum(["opened", "filed", "claimed", "edited", "viewed"]),
  host: z.string().check(z.regex(/^\w[\w.-]*$/)),
  owner: z.string(),
  name: z.string(),
  // GraphQL's Int has 32 bits, and one number beyond that would fail the whole batch.
  number: z.int().check(z.gte(1), z.lt(2 ** 31)),
});
const TRACKED: Format<{ items: TrackedItem[] }> = {
  holds: "a session's issues and pull requests",
  parser: z.object({ items: z.array(itemSchema) }),
};

export type TrackedItem = z.output<typeof itemSchema>;
export type Role = TrackedItem["role"];
export type Ref = Omit<TrackedItem, "role">;

export function repositoryId({ host, owner, name }: Repository): string {
  return `${host}/${owner}/${name}`.toLowerCase();
}

export function refId(ref: Ref): string {
  return `${repositoryId(ref)}#${ref.number}`;
}

function storePath(sessionId: string): string {
  return join(privateTempFolder("tracked"), `${shortHash(sessionId)}.json`);
}

/** Oldest first. */
export function trackedItems(sessionId: string): TrackedItem[] {
  return readStored(storePath(sessionId), TRACKED)?.items ?? [];
}

/** Each item once, at the place of its latest mention, and only the latest of each role. */
function latest(items: TrackedItem[]): TrackedItem[] {
  const kept = new Map<Role, Set<string>>();
  return items
    .toReversed()
    .filter((item) => {
      const ids = kept.get(item.role) ?? new Set();
      if (ids.has(refId(item)) || ids.size === MAX_PER_ROLE) return false;
      kept.set(item.role, ids.add(refId(item)));
      return true;
    })
    .reverse();
}

/** Under a lock, since the host runs the hooks of parallel calls at once. */
export async function trackItems(sessionId: string, found: TrackedItem[]): Promise<void> {
  const valid = found.filter((item) => itemSchema.safeParse(item).success);
  if (valid.length === 0) return;
  await updateStored(
    storePath(sessionId),
    TRACKED,
    (stored) => ({ items: latest([...(stored?.items ?? []), ...valid]) }),
    LOCK_WAIT_MS,
  );
}
