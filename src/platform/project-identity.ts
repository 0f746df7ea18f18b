// Which part of the state folder is a project's. It is named after the project's first path, and a marker that moves
// with the project leads back to it.
import { appendFileSync, existsSync, lstatSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { listFolder, readUtf8 } from "./files.ts";
import { stateFolder, statePath } from "./folders.ts";
import { shortHash } from "./hash.ts";
import { asArray, asString } from "./json.ts";
import { logFault } from "./log.ts";
import { type Format, inspectStored, readStored, writeStored } from "./store.ts";

const MAX_FOLDERS = 200;
const STATE_NAME = /^[\w.-]{0,60}-\w{11}(?:-\d+)?$/;

interface Checkout {
  root: string;
  worktree?: string;
  gitFolder?: string;
}

interface ProjectRecord {
  root: string;
  /** Where its marker was last seen. */
  marker?: string;
  /** Its earlier roots and its linked worktrees, which old sessions still name. */
  folders: string[];
}

const RECORD: Format<ProjectRecord> = {
  holds: "a project's paths",
  parser: ({ root, marker, folders }) =>
    typeof root === "string"
      ? { root, marker: asString(marker), folders: asArray(folders).flatMap((folder) => asString(folder) ?? []) }
      : undefined,
};

const recordPath = (name: string): string => statePath("projects", name, "project.json");

function recordOf(name: string): ProjectRecord | undefined {
  const stored = inspectStored(recordPath(name), RECORD);
  return stored.state === "whole" ? stored.value : undefined;
}

export function projectRecords(): ProjectRecord[] {
  return listFolder(statePath("projects")).flatMap((name) => recordOf(name) ?? []);
}

/** Outside git we write nothing in the folder: a rename keeps its inode, and its birth time tells a reused one apart. */
function markerOf({ root, gitFolder }: Checkout): string | undefined {
  if (gitFolder) return join(gitFolder, "session-audit-project");
  const stats = statSync(root, { bigint: true, throwIfNoEntry: false });
  return stats?.birthtimeNs ? statePath("markers", `${stats.ino}-${stats.birthtimeNs}`) : undefined;
}

/** A marker has a line for each name, since a copy, or another user's state folder, adds its own. */
function namesIn(marker: string | undefined): string[] {
  try {
    return ((marker && readUtf8(marker)) || "").split("\n").filter((name) => STATE_NAME.test(name));
  } catch {
    return [];
  }
}

/** A copy carries the marker too, but the original still has it. */
function isClaimedBy(marker: string | undefined, name: string): boolean {
  const record = recordOf(name);
  if (!record) return existsSync(statePath("projects", name));
  return record.marker === marker || !namesIn(record.marker).includes(name);
}

/** The name that a path gives, but never one that a project took along when it left this path. */
function nameByPath(root: string): string {
  const plain = `${basename(root)
    .replace(/[^\w.-]/g, "_")
    .slice(0, 60)}-${shortHash(root)}`;
  for (let turn = 1; ; turn += 1) {
    const name = turn === 1 ? plain : `${plain}-${turn}`;
    if ((recordOf(name)?.root ?? root) === root) return name;
  }
}

function nameOf(checkout: Checkout, marker: string | undefined): string {
  const { root, gitFolder } = checkout;
  // The worktrees of a bare repository share a marker, and each may have state of its own.
  const keepsOwn = gitFolder && dirname(gitFolder) !== root && existsSync(statePath("projects", nameByPath(root)));
  return (keepsOwn ? undefined : namesIn(marker).findLast((name) => isClaimedBy(marker, name))) ?? nameByPath(root);
}

function record(checkout: Checkout, marker: string | undefined, name: string): void {
  const { root, worktree = root } = checkout;
  const known = readStored(recordPath(name), RECORD);
  const all = new Set([...(known?.folders ?? []), known?.root ?? root, worktree]);
  const folders = [...all].filter((folder) => folder !== root).slice(-MAX_FOLDERS);
  const current = { root, marker, folders };
  if (JSON.stringify(current) !== JSON.stringify(known)) writeStored(recordPath(name), RECORD, current);
}

/** The name of the project's folder in `projects/`. It writes only to note that the project has moved. */
export function stateName(checkout: Checkout): string {
  const marker = markerOf(checkout);
  const name = nameOf(checkout, marker);
  try {
    if ((recordOf(name)?.root ?? checkout.root) !== checkout.root) record(checkout, marker, name);
  } catch (error) {
    logFault("project", error);
  }
  return name;
}

/** Lists the project in the state folder and marks it, so that its state can follow it. */
export function markProject(checkout: Checkout): void {
  const marker = markerOf(checkout);
  const name = nameOf(checkout, marker);
  record(checkout, marker, name);
  if (!marker || namesIn(marker).includes(name)) return;
  try {
    if (!checkout.gitFolder) stateFolder("markers");
    // An unpacked archive could hold a link in the marker's place.
    appendFileSync(marker, `${name}\n`, { flag: existsSync(marker) && lstatSync(marker).isFile() ? "a" : "ax" });
  } catch {
    // A read-only checkout is still known by its path.
  }
}
