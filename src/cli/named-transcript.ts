import { existsSync } from "node:fs";
import { basename } from "node:path";
import { namedSession } from "../close/subject.ts";
import { UserError } from "../platform/errors.ts";
import { isSafeName } from "../platform/folders.ts";
import { findTranscript, projectTranscripts, transcriptsFolder } from "../session/locate.ts";

function latest(folder: string, exceptId?: string): string {
  const path = projectTranscripts(folder).find((each) => basename(each, ".jsonl") !== exceptId);
  if (path) return path;
  throw new UserError(
    `No ${exceptId ? "earlier " : ""}session was found for ${folder}`,
    "Give the path of a transcript",
  );
}

/**
 * The transcript that a word on the command line names: a path, a session's id, or `last`, which is never the running
 * session. With no word, the running session, else the latest of the project at `folder`.
 */
export function namedTranscript(word: string | undefined, folder: string): string {
  const currentId = process.env.CLAUDE_CODE_SESSION_ID;
  if (word === undefined) return findTranscript({ sessionId: currentId }) ?? latest(folder);
  if (existsSync(word) || !isSafeName(word) || word.includes(".")) return word;
  const path = namedSession(word, folder, currentId)?.transcript ?? findTranscript({ sessionId: word });
  if (path) return path;
  if (word.toLowerCase() === "last") return latest(folder, currentId);
  throw new UserError(
    `Cannot read ${word}: there is no such file, and no session with that id in ${transcriptsFolder()}`,
    "Give a transcript's path, a session's id, or `last`",
  );
}
