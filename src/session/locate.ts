import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { isFile, isFolder, listFolder } from "../platform/files.ts";
import { claudeFolder, isSafeName } from "../platform/folders.ts";
import { asString } from "../platform/json.ts";
import { pathWithin, resolvePortable } from "../platform/portable-path.ts";
import { findProject } from "../platform/project.ts";
import { readRecords } from "./records.ts";

const SLUG_LENGTH = 200;

export function transcriptsFolder(): string {
  return join(claudeFolder(), "projects");
}

/** How the host names a project's folder. Longer names end in a hash, and two projects can share one. */
export function projectSlug(cwd: string): string {
  return cwd.replace(/[^A-Za-z0-9]/g, "-").slice(0, SLUG_LENGTH);
}

/** The hook's own path where that exists, else the file with the session's id in any project's folder. */
export function findTranscript(session: { transcriptPath?: string; sessionId?: string }): string | undefined {
  const { transcriptPath, sessionId } = session;
  if (transcriptPath && isFile(transcriptPath)) return transcriptPath;
  if (!sessionId || !isSafeName(sessionId)) return undefined;
  const root = transcriptsFolder();
  return listFolder(root)
    .map((slug) => join(root, slug, `${sessionId}.jsonl`))
    .find(isFile);
}

function transcriptsIn(folder: string): string[] {
  const names = listFolder(folder).filter((name) => /\.jsonl$/i.test(name) && !name.startsWith("agent-"));
  return names.map((name) => join(folder, name));
}

/** The sessions in a folder of transcripts or of project folders, without their sub-agents' files. */
export function listTranscripts(root: string = transcriptsFolder()): string[] {
  const folders = listFolder(root).map((name) => join(root, name));
  return [root, ...folders.filter(isFolder)].flatMap(transcriptsIn);
}

/** The folder that a Claude Code session began in. */
export function startingFolder(transcript: string): string | undefined {
  let cwd: string | undefined;
  try {
    readRecords(transcript, {
      record(record, line): boolean {
        cwd = asString(record.cwd);
        return cwd === undefined && line < 1000;
      },
      unreadable: () => undefined,
    });
  } catch {
    // The host prunes transcripts while we list them.
  }
  return cwd;
}

/** Whether a session that began in `folder` belongs to the project at `root`, in any of its worktrees. */
export function belongsToProject(folder: string, root: string): boolean {
  const project = isFolder(folder) ? findProject(folder) : undefined;
  if (project?.gitFolder) return project.root === root;
  return pathWithin(resolvePortable("", root), resolvePortable("", project?.root ?? folder)) !== undefined;
}

/** The sessions of the project that holds `cwd`, newest first. Records tell apart projects that share a slug. */
export function projectTranscripts(cwd: string, root: string = transcriptsFolder()): string[] {
  const project = findProject(cwd).root;
  const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return listTranscripts(root)
    .filter((path) => {
      const folder = startingFolder(path);
      return folder !== undefined && belongsToProject(folder, project);
    })
    .map((path) => ({ path, time: modified(path) }))
    .sort((a, b) => b.time - a.time)
    .map(({ path }) => path);
}

export function latestTranscript(cwd: string, exceptId?: string): string | undefined {
  return projectTranscripts(cwd).find((path) => basename(path, ".jsonl") !== exceptId);
}
