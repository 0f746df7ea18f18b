import { existsSync } from "node:fs";
import { basename } from "node:path";
import { type Audit, runAudit } from "../findings/audit.ts";
import { UserError } from "../platform/errors.ts";
import { isFolder } from "../platform/files.ts";
import { isSafeName } from "../platform/folders.ts";
import { currentRoot, findProject } from "../platform/project.ts";
import { lastSession, readEnded } from "../routing/ended.ts";
import { findTranscript, latestTranscript, startingFolder } from "../session/locate.ts";

/** The session to be audited. */
export interface Subject {
  sessionId?: string;
  transcript?: string;
}

const SESSION_ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function sessionById(sessionId: string): Subject {
  return { sessionId, transcript: findTranscript({ sessionId, transcriptPath: readEnded(sessionId)?.transcript }) };
}

/** The session that `last` or an id names. Any other word names none. */
export function namedSession(word: string, folder: string, currentId?: string): Subject | undefined {
  if (word.toLowerCase() !== "last") {
    const subject = isSafeName(word) ? sessionById(word) : undefined;
    return subject?.transcript || SESSION_ID.test(word) ? subject : undefined;
  }
  const last = lastSession(folder, currentId);
  if (last) return sessionById(last.sessionId);
  // No end was noted of a session from before the plugin was installed.
  const transcript = latestTranscript(folder, currentId);
  return transcript ? { sessionId: basename(transcript, ".jsonl"), transcript } : {};
}

/** Runs the checks under the rules of the folder that the session began in, or of `folder` if that one has moved. */
export function auditTranscript(transcript: string, folder: string): Audit {
  return runAudit({ transcript, cwd: isFolder(startingFolder(transcript) ?? "") ? undefined : folder });
}

/** What a command line names: a path, `last` or an id; else the session that it runs in. It never guesses. */
export function commandSubject(word: string | undefined, folder: string): Subject {
  // An old session may name the folder that this project had before a rename.
  currentRoot(findProject(folder));
  const currentId = process.env.CLAUDE_CODE_SESSION_ID;
  if (word) return existsSync(word) ? { transcript: word } : (namedSession(word, folder, currentId) ?? {});
  if (currentId) return sessionById(currentId);
  throw new UserError("No session was named", "Give a transcript's path, a session's id, or `last`");
}
