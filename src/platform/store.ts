// Every JSON file that we keep is read and written here. It loads no schema library, since idle hooks use it.
import { existsSync, linkSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { errorCode, UserError } from "./errors.ts";
import { listFolder, readText, readUtf8, writeAtomic } from "./files.ts";
import { stateFolder, statePath } from "./folders.ts";
import { shortHash } from "./hash.ts";
import { asObject, isObject, type JsonObject, parseJson } from "./json.ts";
import { withLock } from "./lock.ts";

export interface Format<T> {
  /** What the file holds, as a message names it: "guards and dismissals". */
  holds: string;
  /** A zod schema, or a function that gives undefined for what does not fit. It sees only the current version. */
  parser: { safeParse(value: unknown): { data?: T } } | ((fields: JsonObject) => T | undefined);
  /** The first takes version 1 to 2, and so on. The store keeps the field `v`. */
  migrations?: ((older: JsonObject) => JsonObject)[];
  /** It can be made again, so one that is damaged or newer counts as missing. */
  cache?: boolean;
  /** People read or commit it, so it is indented and has the usual permissions. */
  forPeople?: boolean;
  /** Only its owner may read it, even where it is for people. */
  secret?: boolean;
  /** Other tools write it too, so a file without `v` is of version 1. */
  unversioned?: boolean;
}

type Stored<T> = { state: "whole"; value: T } | { state: "missing" | "newer" } | { state: "damaged"; text: string };

const versionOf = ({ migrations = [] }: Format<unknown>): number => migrations.length + 1;

const textOf = (path: string, { forPeople }: Format<unknown>): string | undefined =>
  (forPeople ? readText : readUtf8)(path);

function upgraded<T>(fields: JsonObject, from: number, { parser, migrations = [] }: Format<T>): T | undefined {
  try {
    const current = migrations
      .slice(from - 1)
      .reduce((older, step, i) => ({ ...step(older), v: from + i + 1 }), fields);
    return typeof parser === "function" ? parser(current) : parser.safeParse(current).data;
  } catch {
    return undefined;
  }
}

/** What state a file is in. It changes nothing. */
export function inspectStored<T>(path: string, format: Format<T>): Stored<T> {
  const text = textOf(path, format);
  if (text === undefined) return { state: "missing" };
  const fields = parseJson(text);
  const unstamped = format.unversioned && isObject(fields) ? 1 : 0;
  const version = isObject(fields) && Number.isInteger(fields.v) ? Number(fields.v) : unstamped;
  if (version > versionOf(format)) return { state: format.cache ? "missing" : "newer" };
  const value = version > 0 ? upgraded(asObject(fields), version, format) : undefined;
  if (value !== undefined) return { state: "whole", value };
  return format.cache ? { state: "missing" } : { state: "damaged", text };
}

function newerFault(path: string, { holds }: Format<unknown>): UserError {
  return new UserError(`${path} (${holds}) is from a newer session-audit, and is left alone`, "Update the plugin");
}

/** For read-only commands: a file that is damaged or newer is an error, and stays where it is. */
export function peekStored<T>(path: string, format: Format<T>): T | undefined {
  const stored = inspectStored(path, format);
  if (stored.state === "newer") throw newerFault(path, format);
  if (stored.state === "damaged")
    throw new UserError(`${path} (${format.holds}) is damaged`, "Mend it, or move it away");
  return stored.state === "whole" ? stored.value : undefined;
}

/** A damaged file is set aside and announced, and then counts as missing. A newer one is an error. */
export function readStored<T>(path: string, format: Format<T>): T | undefined {
  const stored = inspectStored(path, format);
  if (stored.state === "newer") throw newerFault(path, format);
  if (stored.state === "damaged" && !setAside(path, stored.text, format)) return peekStored(path, format);
  return stored.state === "whole" ? stored.value : undefined;
}

export function storedFiles(folder: string): string[] {
  return listFolder(folder).flatMap((name) => (name.endsWith(".json") ? join(folder, name) : []));
}

/** A folder's files by name. One that is damaged, newer or unreadable is announced, and costs only itself. */
export function readAllStored<T>(folder: string, format: Format<T>): T[] {
  return storedFiles(folder).flatMap((path) => {
    try {
      return readStored(path, format) ?? [];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (!format.cache) announce({ message: error.message }, path);
      return [];
    }
  });
}

/** The state folder holds quotes from transcripts, so it must be made private before a path makes it. */
function prepare(path: string): void {
  if (path.startsWith(statePath())) stateFolder();
}

/** Replaces the file whole or not at all. Where the value depends on what is there, use `updateStored`. */
export function writeStored<T extends object>(path: string, format: Format<T>, value: T): void {
  if (!format.cache && inspectStored(path, format).state === "newer") throw newerFault(path, format);
  prepare(path);
  const v = versionOf(format);
  const text = JSON.stringify(Object.assign({ v }, value, { v }), null, format.forPeople ? 2 : undefined);
  writeAtomic(path, `${text}\n`, format.forPeople && !format.secret ? undefined : 0o600);
}

/** Reads, changes and writes under the file's lock. Where `change` gives undefined, nothing is written. */
export function updateStored<T extends object>(
  path: string,
  format: Format<T>,
  change: (stored: T | undefined) => T | undefined,
  waitMs?: number,
): Promise<void> {
  prepare(path);
  const update = (): void => {
    const changed = change(readStored(path, format));
    if (changed) writeStored(path, format, changed);
  };
  return withLock(`${path}.lock`, update, waitMs);
}

/** Something that the user must hear of a stored file. */
interface Announcement {
  message: string;
  /** Where the damaged file is now. `doctor` lists it for as long as it is there. */
  keptAt?: string;
  told?: boolean;
}

const ANNOUNCEMENT: Format<Announcement> = {
  holds: "a note on a stored file",
  cache: true,
  parser: ({ message, keptAt, told }) =>
    typeof message === "string"
      ? { message, keptAt: typeof keptAt === "string" ? keptAt : undefined, told: told === true }
      : undefined,
};

function announce(announcement: Announcement, about: string): void {
  writeStored(statePath("announcements", `${shortHash(about)}.json`), ANNOUNCEMENT, announcement);
}

/** False where another process replaced the file meanwhile, or it cannot be moved. */
function setAside(path: string, damagedText: string, format: Format<unknown>): boolean {
  const keptAt = `${path}.damaged-${Date.now()}-${process.pid}`;
  try {
    // The note comes first, so that no crash can leave a file set aside in silence.
    announce({ message: `A file of ${format.holds} was damaged, and is set aside as ${keptAt}`, keptAt }, keptAt);
    renameSync(path, keptAt);
  } catch {
    return false;
  }
  if (textOf(keptAt, format) === damagedText) return true;
  try {
    linkSync(keptAt, path);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") renameSync(keptAt, path);
  }
  rmSync(keptAt, { force: true });
  return false;
}

/** The names that a folder's files had before they were set aside. */
export function namesSetAside(folder: string): string[] {
  return listFolder(folder).flatMap((name) => /^(.+)\.damaged-[\d-]+$/.exec(name)?.[1] ?? []);
}

const stillHolds = ({ keptAt }: Announcement): boolean => keptAt === undefined || existsSync(keptAt);

/** For `doctor`: every file that is set aside, and what is yet to be announced. */
export function storeFaults(): string[] {
  return readAllStored(statePath("announcements"), ANNOUNCEMENT).flatMap((note) =>
    stillHolds(note) ? note.message : [],
  );
}

/** For a session's start: what the user has not been told. */
export function takeAnnouncements(): string[] {
  return storedFiles(statePath("announcements")).flatMap((path) => {
    const note = readStored(path, ANNOUNCEMENT);
    if (!note?.keptAt || !stillHolds(note)) rmSync(path, { force: true });
    else if (!note.told) writeStored(path, ANNOUNCEMENT, { ...note, told: true });
    return note && !note.told && stillHolds(note) ? note.message : [];
  });
}
