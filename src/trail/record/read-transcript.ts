import { statSync } from "node:fs";
import { basename, extname } from "node:path";
import { isFolder } from "../../platform/files.ts";
import { findProject, type Project } from "../../platform/project.ts";
import { startingFolder } from "../../session/locate.ts";
import { readSession } from "../../session/read.ts";
import { verdictsOf } from "../critics/verdicts.ts";
import { RecordBuilder } from "./from-session.ts";
import { mergeRecords } from "./merge.ts";
import { projectLocator, type ToProjectPath } from "./project-paths.ts";
import type { TrailRecord } from "./schema.ts";

export interface TranscriptWork {
  sessionId: string;
  /** Whether it changed a file of the project or made a commit there. */
  didWork: boolean;
  addTo(stored: TrailRecord | undefined): TrailRecord;
}

/** The project that a session began in, since its shell may have wandered off by the end. */
export function projectOfSession(transcript: string | undefined, cwd: string): Project | undefined {
  const start = transcript && startingFolder(transcript);
  const project = findProject(start && isFolder(start) ? start : cwd);
  return isFolder(project.root) ? project : undefined;
}

export function readTranscriptWork(project: Project, transcript: string, knownId?: string): TranscriptWork {
  let locate: ToProjectPath | undefined;
  const builder = new RecordBuilder((path) => (locate ?? projectLocator(project, project.worktree))(path));
  readSession(transcript, (event) => {
    if (event.type === "facts" && event.facts.cwd) locate ??= projectLocator(project, event.facts.cwd);
    builder.take(event);
  });
  const sessionId = knownId ?? builder.facts.sessionId ?? basename(transcript, extname(transcript));
  const modified = statSync(transcript, { throwIfNoEntry: false })?.mtime ?? new Date();
  return {
    sessionId,
    didWork: builder.didWork,
    addTo(stored): TrailRecord {
      const critics = stored ? verdictsOf(stored).flatMap(({ agentId }) => agentId ?? []) : [];
      const built = builder.record(sessionId, modified.toISOString(), critics);
      // Another writer may have read further in the session than this one.
      const isBehind = stored?.requests && (stored.cost?.tokens ?? 0) > (built.cost?.tokens ?? 0);
      return isBehind ? mergeRecords(built, stored) : mergeRecords(stored, built);
    },
  };
}
