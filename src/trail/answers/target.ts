import { join } from "node:path";
import { isFile } from "../../platform/files.ts";
import type { IndexEntry } from "../index/format.ts";
import { findSession, type Trail } from "../open.ts";
import { selectFiles, typedPath } from "../query/files.ts";
import { tidyQuestion } from "../query/parse.ts";
import { termsOf } from "../query/terms.ts";

/** What a question is about. */
export type Target =
  | { type: "line"; file: string; line: number }
  | { type: "file"; name: string; recorded: Set<string> }
  | { type: "session"; entry: IndexEntry }
  | { type: "text"; text: string };

const WITH_LINE = /^(.+?)(?::|#L| line )(\d{1,9})(?::\d+)?$/;

/** Reads `a.ts:3`, a path, a session's id, or a question around one of them. Anything else is text. */
export async function targetOf(trail: Trail, question: string): Promise<Target> {
  const { project, cwd } = trail;
  const text = tidyQuestion(question);
  const exists = (path: string): boolean => isFile(join(project.worktree, path));
  const wholePath = typedPath(project, cwd, WITH_LINE.exec(text)?.[1] ?? text);
  const telling = text.split(" ").filter((word) => termsOf(word).length > 0);
  const subject = exists(wholePath) || telling.length !== 1 ? text : (telling[0] ?? "").replace(/^["'`]|["'`]$/g, "");
  const [, typed = subject, line] = WITH_LINE.exec(subject) ?? [];
  const name = typedPath(project, cwd, typed);
  if (!exists(name) && /\s/.test(typed) && !/^\S*\/[^/]*\.\w+$/.test(typed)) return { type: "text", text };
  if (line && exists(name)) return { type: "line", file: name, line: Number(line) };

  // A plain word could begin an id by chance.
  const mayBeId = /[\d-]|^last$/.test(subject) || trail.entries.some(({ id }) => id === subject);
  const entry = mayBeId && !exists(name) ? findSession(trail, subject) : undefined;
  if (entry) return { type: "session", entry };
  const isPath = exists(name) || /[/*]/.test(typed);
  if (!isPath && !/\.\w/.test(name)) return { type: "text", text };
  const recorded = exists(name) ? new Set([name]) : await selectFiles(name, trail.entries);
  if (line) return { type: "line", file: recorded.size === 1 ? [...recorded].join() : name, line: Number(line) };
  return isPath || recorded.size > 0 || /^[a-z]/.test(name) ? { type: "file", name, recorded } : { type: "text", text };
}
