import { statSync } from "node:fs";
import { basename } from "node:path";
import { loadConfig } from "../config/load.ts";
import { errorMessage, UserError } from "../platform/errors.ts";
import { isFolder } from "../platform/files.ts";
import { stateFolder } from "../platform/folders.ts";
import { withLock } from "../platform/lock.ts";
import { findProject, projectStatePath } from "../platform/project.ts";
import { listTranscripts, startingFolder } from "../session/locate.ts";
import { readSession } from "../session/read.ts";
import { appendOrThrow, storedName } from "./append.ts";
import { allInstalledItems } from "./items/installed.ts";
import { readEvents, utcTime } from "./read.ts";
import { type PastUse, unrecorded } from "./unrecorded.ts";
import { UseCollector } from "./uses.ts";

interface BackfillOptions {
  transcripts?: string;
  /** A project's name, or a folder in it. */
  project?: string;
  apply: boolean;
  /** The session that runs the backfill. */
  currentSession?: string;
  progress(done: number, total: number): void;
}

interface ProjectCount {
  project: string;
  root: string;
  /** Added, or in a dry run to be added. */
  events: number;
  already_recorded: number;
}

export interface BackfillResult extends Pick<ProjectCount, "events" | "already_recorded"> {
  applied: boolean;
  transcripts: number;
  /** Transcripts whose folder is not on this machine. */
  skipped: number;
  /** Files that name no folder, and so hold no session. */
  not_sessions: number;
  projects: ProjectCount[];
  errors: string[];
}

/** Adds a transcript's uses to its project's, by what a fork keeps of them. */
function gatherUses(transcript: string, folder: string, uses: Map<string, PastUse>): void {
  const collector = new UseCollector((name) => allInstalledItems(folder).some((item) => item.name === name));
  const sessions: string[] = [];
  const sessionOf = new Map<string, string | undefined>();
  readSession(transcript, (event) => {
    if (event.type === "facts" && event.facts.sessionId) sessions.push(event.facts.sessionId);
    if (event.type === "call" || event.type === "prompt") sessionOf.set(event.at.id, sessions.at(-1));
    collector.listen(event);
  });
  for (const { at, name, ...use } of collector.uses()) {
    const session = sessionOf.get(at.id) ?? basename(transcript, ".jsonl");
    const time = utcTime(at.time ?? "");
    const id = at.id.startsWith("line-") ? `${session}-${at.id}` : at.id;
    const key = `${id} ${time ?? session} ${name}`;
    const ts = time ?? statSync(transcript).mtime.toISOString();
    const known = uses.get(key) ?? { ...use, name: storedName(name), id, ts, sessions: [] };
    uses.set(key, { ...known, sessions: [...new Set([...known.sessions, session])] });
  }
}

function fillProject(root: string, found: PastUse[], { apply, currentSession }: BackfillOptions): ProjectCount {
  const ledger = readEvents(root);
  // A call that still runs in a session with the hook is the hook's to record.
  const hooked = new Set([
    currentSession,
    ...ledger.flatMap((event) => (event.source === "hook" ? event.session_id : [])),
  ]);
  const absent = unrecorded(found, ledger);
  const missing = absent
    .filter((use) => !(use.unfinished && use.sessions.some((session) => hooked.has(session))))
    .sort((a, b) => a.ts.localeCompare(b.ts));
  for (const { ts, type, name, sessions, id, tool } of apply ? missing : []) {
    const detail = { tool, id };
    appendOrThrow(root, { ts, item_type: type, item_name: name, session_id: sessions[0], source: "backfill", detail });
  }
  return { project: basename(root), root, events: missing.length, already_recorded: found.length - absent.length };
}

function projectFilter(project: string | undefined): (root: string) => boolean {
  if (project === undefined) return () => true;
  const isPath = /[\\/]|^\.\.?$/.test(project);
  if (isPath && !isFolder(project))
    throw new UserError(`${project} is not a folder`, "Give a project's name or folder");
  const wanted = isPath ? findProject(project).root : undefined;
  return (root) => (wanted ? root === wanted : root.split(/[\\/]/).at(-1)?.toLowerCase() === project.toLowerCase());
}

/** Finds the uses in past transcripts that each project's ledger lacks, and with `apply` adds them. */
export async function backfill(options: BackfillOptions): Promise<BackfillResult> {
  const isWanted = projectFilter(options.project);
  const paths = listTranscripts(options.transcripts);
  const counts = { transcripts: 0, skipped: 0, not_sessions: 0 };
  const errors: string[] = [];
  const found = new Map<string, Map<string, PastUse>>();
  for (const [index, path] of paths.entries()) {
    options.progress(index, paths.length);
    const folder = startingFolder(path);
    const root = folder && isFolder(folder) ? findProject(folder).root : undefined;
    if (!isWanted(root ?? folder ?? "")) continue;
    counts.transcripts += 1;
    if (!folder) counts.not_sessions += 1;
    else if (!root) counts.skipped += 1;
    else {
      const uses = found.get(root) ?? new Map<string, PastUse>();
      found.set(root, uses);
      try {
        gatherUses(path, folder, uses);
      } catch (error) {
        errors.push(errorMessage(error));
      }
    }
  }
  options.progress(paths.length, paths.length);

  const projects: ProjectCount[] = [];
  if (options.apply) stateFolder();
  for (const [root, uses] of found) {
    const fill = (): ProjectCount => fillProject(root, [...uses.values()], options);
    try {
      if (uses.size === 0 || !loadConfig(root).config.ledger.record) continue;
      projects.push(options.apply ? await withLock(projectStatePath({ root }, "backfill.lock"), fill) : fill());
    } catch (error) {
      errors.push(errorMessage(error));
    }
  }
  const events = projects.reduce((sum, project) => sum + project.events, 0);
  const already_recorded = projects.reduce((sum, project) => sum + project.already_recorded, 0);
  return { applied: options.apply, events, already_recorded, ...counts, projects, errors };
}
