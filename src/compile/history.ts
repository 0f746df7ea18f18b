// Tries checks on past sessions, as if they had been in force.
import { sessionRootOf } from "../engine/rules-in-force.ts";
import { SessionChecks } from "../engine/session-checks.ts";
import { type Excerpt, excerptOf } from "../findings/evidence.ts";
import { UserError } from "../platform/errors.ts";
import { isFolder } from "../platform/files.ts";
import type { Rule } from "../rulebook/rule.ts";
import { listTranscripts, projectTranscripts } from "../session/locate.ts";
import { readSession } from "../session/read.ts";

const MAX_SESSIONS = 40;

export interface PastHit extends Excerpt {
  transcript: string;
  root: string;
  description: string;
  doubt?: string;
}

export interface Trial {
  sessions: number;
  /** By rule, its first hit in each session; a sure one before a doubtful one. */
  hits: Map<string, PastHit[]>;
}

export function pastSessions(root: string, folder: string | undefined): string[] {
  if (folder !== undefined && !isFolder(folder))
    throw new UserError(`${folder} is not a folder`, "Give --transcripts a folder of sessions");
  return (folder === undefined ? projectTranscripts(root) : listTranscripts(folder).sort()).slice(0, MAX_SESSIONS);
}

function hitsIn(transcript: string, rules: Rule[]): Map<string, PastHit> {
  const hits = new Map<string, PastHit>();
  const rulebook = { rules, observed: [], off: [], warnings: [] };
  let root = "";
  const checks = new SessionChecks(
    (cwd) => {
      root = sessionRootOf(cwd ?? "");
      return { sessionRoot: root, note: (): boolean => false, rulebook: (): typeof rulebook => rulebook };
    },
    {
      sighted({ id }, sighting): void {
        const { description, doubt } = sighting;
        if (!hits.has(id) || (hits.get(id)?.doubt && !doubt))
          hits.set(id, { ...excerptOf(sighting), transcript, root, description, doubt });
      },
    },
  );
  readSession(transcript, (event) => void checks.push(event));
  checks.start().engine.endSession();
  return hits;
}

export function tryOnHistory(rules: Rule[], transcripts: string[]): Trial {
  const trial: Trial = { sessions: 0, hits: new Map() };
  for (const transcript of transcripts) {
    try {
      for (const [id, hit] of hitsIn(transcript, rules)) trial.hits.set(id, [...(trial.hits.get(id) ?? []), hit]);
      trial.sessions += 1;
    } catch (error) {
      // A file that is no session says nothing about a check.
      if (!(error instanceof UserError)) throw error;
    }
  }
  return trial;
}
