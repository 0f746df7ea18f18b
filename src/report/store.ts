// A report's files in the state folder: the history, which is the user's, and the cache, which is disposable.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileFault } from "../platform/errors.ts";
import { listFolder, writeAtomic } from "../platform/files.ts";
import { stateFolder, statePath } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { asObject, parseJson } from "../platform/json.ts";
import { BUILD_ID } from "../platform/version.ts";
import { type Digest, digestSchema } from "./digest.ts";
import type { Setting } from "./session-rules.ts";

/** A digest, and what tells whether it still holds. */
export interface Scanned {
  digest: Digest;
  setting: Setting;
  recordedPaths: string[];
  fingerprint: string;
}

type Shelf = "digests" | "resume" | "history";

export const fileNameOf = (transcript: string): string => `${shortHash(transcript)}.json`;

function readJson(path: string): unknown {
  try {
    return parseJson(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

/** One file for each session, so that reports may run side by side and a damaged file costs only itself. */
export class Store {
  /** Why something could not be written. */
  fault: string | undefined;
  private readonly folders: Record<Shelf, string>;
  private made = false;

  /** `view` names the folder of transcripts and the rule flags: other views' counts are never mixed in. */
  constructor(view: string) {
    const [digests, resume] = [statePath("cache", "report", view), statePath("cache", "report", `${view}-resume`)];
    this.folders = { digests, resume, history: statePath("history", view) };
  }

  names(shelf: Shelf): string[] {
    return listFolder(this.folders[shelf]).filter((name) => name.endsWith(".json"));
  }

  pathOf(shelf: Shelf, name: string): string {
    return join(this.folders[shelf], name);
  }

  /** Only this very build wrote it, so it needs no schema. */
  cached<T>(shelf: "digests" | "resume", transcript: string): T | undefined {
    const stored = asObject(readJson(this.pathOf(shelf, fileNameOf(transcript))));
    return stored.build === BUILD_ID && stored.transcript === transcript ? (stored.value as T) : undefined;
  }

  cache(shelf: "digests" | "resume", transcript: string, value: unknown): void {
    this.write(shelf, transcript, { v: 1, build: BUILD_ID, transcript, value });
  }

  remembered(name: string): Digest | undefined {
    return digestSchema.safeParse(readJson(this.pathOf("history", name))).data;
  }

  /** The history holds no transcript text: who deletes a transcript expects its words to be gone. */
  remember(digest: Digest): void {
    const stretches = digest.stretches.map((stretch) => ({
      ...stretch,
      breaches: stretch.breaches.map((breach) => ({ ...breach, quote: undefined })),
    }));
    this.write("history", digest.transcript, { ...digest, stretches });
  }

  /** Empties a part of the cache of all but these transcripts. */
  keepOnly(shelf: "digests" | "resume", transcripts: string[]): void {
    const wanted = new Set(transcripts.map(fileNameOf));
    for (const name of this.names(shelf)) {
      if (!wanted.has(name)) this.trying(() => rmSync(this.pathOf(shelf, name), { force: true }));
    }
  }

  private write(shelf: Shelf, transcript: string, value: object): void {
    this.trying(() => {
      if (!this.made) stateFolder();
      this.made = true;
      writeAtomic(this.pathOf(shelf, fileNameOf(transcript)), JSON.stringify(value), 0o600);
    });
  }

  private trying(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fault = fileFault(error);
    }
  }
}
