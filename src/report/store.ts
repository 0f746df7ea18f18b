// A report's files in the state folder: the history, which is the user's, and the cache, which is disposable.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type ResumePoint, saveResumePoint } from "../engine/resume.ts";
import { fileFault } from "../platform/errors.ts";
import { listFolder } from "../platform/files.ts";
import { statePath } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { type Format, inspectStored, writeStored } from "../platform/store.ts";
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

const HISTORY: Format<Digest> = { holds: "a session's counts", parser: digestSchema };

const CACHED: Format<{ build: string; scanned: Scanned }> = {
  holds: "a session's results",
  cache: true,
  // Only this very build wrote it, so it needs no schema.
  parser: ({ build, scanned }) => (build === BUILD_ID ? { build, scanned: scanned as Scanned } : undefined),
};

/** One file that cannot be read costs only itself. */
function wholeIn<T>(path: string, format: Format<T>): T | undefined {
  try {
    const stored = inspectStored(path, format);
    return stored.state === "whole" ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/** One file for each session, so that reports may run side by side and a damaged file costs only itself. */
export class Store {
  /** Why something could not be written. */
  fault: string | undefined;
  private readonly folders: Record<Shelf, string>;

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

  cached(transcript: string): Scanned | undefined {
    const scanned = wholeIn(this.pathOf("digests", fileNameOf(transcript)), CACHED)?.scanned;
    return scanned?.digest.transcript === transcript ? scanned : undefined;
  }

  cache(transcript: string, scanned: Scanned): void {
    this.trying(() =>
      writeStored(this.pathOf("digests", fileNameOf(transcript)), CACHED, { build: BUILD_ID, scanned }),
    );
  }

  keepPlace<Kept>(transcript: string, point: ResumePoint<Kept>): void {
    this.trying(() => saveResumePoint(this.pathOf("resume", fileNameOf(transcript)), transcript, point));
  }

  remembered(name: string): Digest | undefined {
    return wholeIn(this.pathOf("history", name), HISTORY);
  }

  /** The history holds no transcript text: who deletes a transcript expects its words to be gone. */
  remember(digest: Digest, under: string = digest.transcript): void {
    const stretches = digest.stretches.map((stretch) => ({
      ...stretch,
      breaches: stretch.breaches.map((breach) => ({ ...breach, quote: undefined })),
    }));
    this.trying(() => writeStored(this.pathOf("history", fileNameOf(under)), HISTORY, { ...digest, stretches }));
  }

  /** Empties a part of the cache of all but these transcripts. */
  keepOnly(shelf: "digests" | "resume", transcripts: string[]): void {
    const wanted = new Set(transcripts.map(fileNameOf));
    for (const name of this.names(shelf)) {
      if (!wanted.has(name)) this.trying(() => rmSync(this.pathOf(shelf, name), { force: true }));
    }
  }

  /** A report goes on where it cannot write. */
  trying(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fault = fileFault(error);
    }
  }
}
