import { errorMessage, UserError } from "../platform/errors.ts";
import { findPointer, hostPid } from "../platform/pointer.ts";
import { isAlive } from "../platform/processes.ts";
import { findProject, type Project } from "../platform/project.ts";
import type { SessionHistory } from "./history.ts";
import type { IndexEntry } from "./index/format.ts";
import { loadIndex } from "./index/load.ts";

const MIN_PREFIX = 4;

/** Every session that the records, the commit messages and the running transcript tell of. */
export interface Trail {
  project: Project;
  cwd: string;
  /** Newest first. */
  entries: IndexEntry[];
  /** What could not be read. Each answer names these. */
  warnings: string[];
  /** The whole histories behind entries. One that has become unreadable turns into a warning. */
  read(entries: IndexEntry[]): Promise<Map<IndexEntry, SessionHistory>>;
}

export function runningSession(cwd: string): { sessionId: string; transcriptPath?: string } | undefined {
  const sessionId = process.env.CLAUDE_CODE_SESSION_ID;
  if (sessionId) return { sessionId };
  const pointer = findPointer(cwd, Date.now(), hostPid());
  return pointer && isAlive(pointer.hostPid ?? 0) ? pointer : undefined;
}

export async function openTrail(cwd: string): Promise<Trail> {
  const project = findProject(cwd);
  const index = await loadIndex(project);
  const commits = new Map(index.commits);
  const histories = new Map<IndexEntry, SessionHistory>();
  const trail: Trail = {
    project,
    cwd,
    entries: index.sessions,
    warnings: index.unreadable.map(({ why }) => `${why}. It is left out`),
    async read(entries): Promise<Map<IndexEntry, SessionHistory>> {
      const found = new Map<IndexEntry, SessionHistory>();
      if (entries.length === 0) return found;
      const { storedHistory, withCommits } = await import("./index/sources.ts");
      for (const entry of entries) {
        try {
          const history =
            histories.get(entry) ?? withCommits(storedHistory(project, entry.name), entry.id, commits.get(entry.id));
          if (history) for (const map of [histories, found]) map.set(entry, history);
        } catch (error) {
          trail.warnings.push(`${errorMessage(error)}. It is left out`);
        }
      }
      return found;
    },
  };

  try {
    const session = runningSession(cwd);
    const own = session && (await import("./running.ts")).runningHistory(project, session);
    if (!own) return trail;
    const [{ entryOf }, { withCommits }] = await Promise.all([
      import("./index/entry.ts"),
      import("./index/sources.ts"),
    ]);
    const history = withCommits(own, session.sessionId, commits.get(session.sessionId)) ?? own;
    const entry = entryOf(history, "", "");
    histories.set(entry, history);
    trail.entries = [entry, ...index.sessions.filter(({ id }) => id !== entry.id)];
  } catch (error) {
    trail.warnings.push(`The running session is left out: ${errorMessage(error)}`);
  }
  return trail;
}

/** The session with this id, or with the only id that begins so. `last` is the latest. */
export function findSession({ entries }: Trail, name: string): IndexEntry | undefined {
  const exact = name === "last" ? entries[0] : entries.find(({ id }) => id === name);
  if (exact || name.length < MIN_PREFIX) return exact;
  const begun = entries.filter(({ id }) => id.startsWith(name));
  if (begun.length <= 1) return begun[0];
  const some = begun.slice(0, 3).map(({ id }) => id);
  throw new UserError(`${begun.length} sessions begin with ${name}, such as ${some.join(", ")}`, "Give more of the id");
}
