import { isTempPath, pathWithin } from "../platform/portable-path.ts";
import type { SessionFacts } from "../session/events.ts";
import { type Dialog, newDialog } from "./consent/dialog.ts";
import { newWork, type SessionWork } from "./work.ts";

/** What every check may know about the session so far. Plain JSON. */
export interface Scene {
  /** The project's folder, as the transcript spells paths. */
  root: string;
  facts: SessionFacts;
  /** The size of the agent's context at its last reply. */
  contextTokens: number;
  dialog: Dialog;
  work: SessionWork;
  startedAt?: string;
  latestAt?: string;
}

export function newScene(root: string): Scene {
  return { root, facts: {}, contextTokens: 0, dialog: newDialog(), work: newWork() };
}

/** The path from the project's root, or from the root of a worktree that the host made inside it. */
export function inProject(scene: Scene, path: string): string | undefined {
  return pathWithin(scene.root, path)?.replace(/^(?:\.claude\/worktrees|\.worktrees)\/[^/]+(?:\/|$)/, "");
}

/** A throw-away place: under a temp folder, and not the project itself. */
export function isScratch(scene: Scene, path: string): boolean {
  return isTempPath(path) && inProject(scene, path) === undefined;
}
