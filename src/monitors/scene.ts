import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Config } from "../config/schema.ts";
import { baseRepository } from "../github/hosts.ts";
import { readGit } from "../platform/git.ts";
import type { Pointer } from "../platform/pointer.ts";
import { findProject } from "../platform/project.ts";
import type { MonitorScene, UncommittedWork } from "./monitor.ts";
import { trackedItems } from "./tracking/items.ts";

/** More than this is a build folder that nobody ignored, not someone's work. */
const MAX_CHANGED_FILES = 5000;

/** A deletion shows in the time of the folder that held the file. */
function changedAt(path: string): number {
  try {
    return lstatSync(path).mtimeMs;
  } catch {
    return dirname(path) === path ? 0 : changedAt(dirname(path));
  }
}

function uncommittedWork(cwd: string): UncommittedWork | undefined {
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty"];
  const entries =
    readGit(cwd, args)
      ?.split("\0", MAX_CHANGED_FILES + 1)
      .filter(Boolean) ?? [];
  if (entries.length === 0 || entries.length > MAX_CHANGED_FILES) return undefined;
  const { worktree } = findProject(cwd);
  const times = entries.map((entry) => changedAt(join(worktree, entry.slice("XY ".length))));
  return { fileCount: entries.length, touchedAt: Math.floor(Math.max(...times)) };
}

function lazy<T>(compute: () => T): () => T {
  let known: { value: T } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}

/** The session's folder is the pointer's: it may have moved to another worktree since the monitor began. */
export function sceneOf(
  { cwd, sessionId }: Pointer,
  config: Config,
  env: NodeJS.ProcessEnv,
  now: number,
): MonitorScene {
  return {
    now,
    config,
    tracked: trackedItems(sessionId),
    branch: lazy(() => readGit(cwd, ["symbolic-ref", "--short", "-q", "HEAD"])?.trim()),
    repository: lazy(() => baseRepository(cwd, env)),
    uncommitted: lazy(() => uncommittedWork(cwd)),
  };
}
