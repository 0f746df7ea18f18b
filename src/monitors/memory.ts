// What a monitor has said in a session, so that it neither repeats itself nor forgets at a restart.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { listFolder } from "../platform/files.ts";
import { privateTempFolder } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { logFault } from "../platform/log.ts";
import { type Format, readStored, writeStored } from "../platform/store.ts";
import { MINUTE, type Nudge } from "./monitor.ts";

const MAX_TIMES_SAID = 3;
const MAX_ENTRIES = 500;
const KEPT_FOR_MS = 7 * 24 * 60 * MINUTE;
/** A condition that lasts is marked as seen this often, so that pruning never re-arms it. */
const SEEN_EVERY_MS = 60 * MINUTE;

const entrySchema = z.object({ key: z.string(), times: z.number(), saidAt: z.number(), seenAt: z.number() });
type Entry = z.output<typeof entrySchema>;
const SAID: Format<{ entries: Entry[] }> = {
  holds: "what a monitor has said",
  parser: z.object({ entries: z.array(entrySchema) }),
  cache: true,
};

/** Removes the memory and the tracked items of sessions that have been quiet for longer than an entry is kept. */
function pruneOldSessions(): void {
  for (const folder of [privateTempFolder("monitors"), privateTempFolder("tracked")]) {
    for (const path of listFolder(folder).map((name) => join(folder, name))) {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isFile() && Date.now() - stats.mtimeMs > KEPT_FOR_MS) rmSync(path, { force: true });
    }
  }
}

/** Held in the process as well as on disk: a store that is damaged or cannot be written must not cause a flood. */
export class Memory {
  readonly sessionId: string;
  private readonly fileName: string;
  private entries = new Map<string, Entry>();

  constructor(sessionId: string, monitorName: string) {
    this.sessionId = sessionId;
    this.fileName = `${shortHash(sessionId)}-${monitorName}.json`;
  }

  due(nudges: Nudge[], now: number, cooldownMs: number): Nudge[] {
    if (nudges.length > 0) this.load();
    return nudges.filter(({ key, once }) => {
      const entry = this.entries.get(key);
      return !entry || (entry.times < (once ? 1 : MAX_TIMES_SAID) && now - entry.saidAt >= cooldownMs);
    });
  }

  record(seen: Nudge[], said: Nudge[], now: number): void {
    const lasting = seen.flatMap(({ key }) => this.entries.get(key) ?? []);
    if (said.length === 0 && lasting.every(({ seenAt }) => now - seenAt < SEEN_EVERY_MS)) return;
    for (const entry of lasting) entry.seenAt = now;
    for (const { key } of said) {
      this.entries.set(key, { key, times: (this.entries.get(key)?.times ?? 0) + 1, saidAt: now, seenAt: now });
    }
    const entries = [...this.entries.values()]
      .filter(({ seenAt }) => now - seenAt < KEPT_FOR_MS)
      .sort((a, b) => b.seenAt - a.seenAt)
      .slice(0, MAX_ENTRIES);
    this.entries = new Map(entries.map((entry) => [entry.key, entry]));
    try {
      writeStored(this.path(), SAID, { entries });
      pruneOldSessions();
    } catch (error) {
      logFault("monitor memory", error);
    }
  }

  /** A cycle that was run by hand may have said more than this process has. */
  private load(): void {
    try {
      for (const entry of readStored(this.path(), SAID)?.entries ?? []) {
        if (entry.times > (this.entries.get(entry.key)?.times ?? 0)) this.entries.set(entry.key, entry);
      }
    } catch (error) {
      logFault("monitor memory", error);
    }
  }

  private path(): string {
    return join(privateTempFolder("monitors"), this.fileName);
  }
}
