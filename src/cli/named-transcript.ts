import { existsSync } from "node:fs";
import { namedSession } from "../close/subject.ts";
import { UserError } from "../platform/errors.ts";
import { isSafeName } from "../platform/folders.ts";
import { findTranscript, latestTranscript, projectTranscripts, transcriptsFolder } from "../session/locate.ts";

const currentId = (): string | undefined => process.env.CLAUDE_CODE_SESSION_ID;
const isLast = (word: string): boolean => word.toLowerCase() === "last";

function noSession(folder: string, isEarlier: boolean): never {
  throw new UserError(
    `No ${isEarlier ? "earlier " : ""}session was found for ${folder}`,
    "Give the path of a transcript",
  );
}

/**
 * The transcript that a word on the command line names: a path, a session's id, or `last`, which is never the running
 * session. With no word, the running session, else the latest of the project at `folder`.
 */
export function namedTranscript(word: string | undefined, folder: string): string {
  if (word === undefined)
    return findTranscript({ sessionId: currentId() }) ?? projectTranscripts(folder)[0] ?? noSession(folder, false);
  if (existsSync(word) || !isSafeName(word) || word.includes(".")) return word;
  const path = namedSession(word, folder, currentId())?.transcript;
  if (path) return path;
  if (isLast(word)) return latestTranscript(folder, currentId()) ?? noSession(folder, Boolean(currentId()));
  throw new UserError(
    `Cannot read ${word}: there is no such file, and no session with that id in ${transcriptsFolder()}`,
    "Give a transcript's path, a session's id, or `last`",
  );
}

/** For an option that takes a session's id: `last` is looked up, and any other word is an id. */
export function namedSessionId(word: string | undefined, folder: string): string | undefined {
  if (word === undefined || !isLast(word)) return word;
  const id = namedSession(word, folder, currentId())?.sessionId;
  if (!id) throw new UserError(`No earlier session was found for ${folder}`, "Give a session's id");
  return id;
}
