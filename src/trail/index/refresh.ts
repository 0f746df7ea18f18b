import { errorMessage } from "../../platform/errors.ts";
import type { Project } from "../../platform/project.ts";
import { BUILD_ID } from "../../platform/version.ts";
import { commitsWithBlocks, type LoggedCommit } from "../git/read.ts";
import { historiesOfCommit } from "../history.ts";
import { entryOf } from "./entry.ts";
import type { Index, IndexEntry } from "./format.ts";
import { storedHistory, withCommits } from "./sources.ts";

function bySession(commits: LoggedCommit[]): Map<string, LoggedCommit[]> {
  const sessions = new Map<string, LoggedCommit[]>();
  for (const commit of commits) {
    const ids = new Set(historiesOfCommit(commit).map(({ record }) => record.session_id));
    for (const id of ids) sessions.set(id, [...(sessions.get(id) ?? []), commit]);
  }
  return sessions;
}

/** A new index, which reads again only the records whose stamp or commits differ from the old one's. */
export function refreshIndex(
  project: Project,
  old: Index | undefined,
  stamps: Map<string, string>,
  history: string,
): Index {
  const oldCommits = new Map(old?.commits);
  const logged = old?.history === history || history === "" ? undefined : commitsWithBlocks(project);
  const commits = old?.history === history ? oldCommits : bySession(logged ?? []);
  const shas = (list: LoggedCommit[] = []): string => list.map(({ sha }) => sha).join();
  const oldEntries = new Map(old?.sessions.map((entry) => [entry.name, entry]));
  const sessions = new Map<string, IndexEntry>();
  const unreadable: Index["unreadable"] = [];

  const read = (name: string, stamp: string): IndexEntry | undefined => {
    const known = oldEntries.get(name);
    if (known?.stamp === stamp && shas(oldCommits.get(known.id)) === shas(commits.get(known.id))) return known;
    const own = storedHistory(project, name);
    const whole = own && withCommits(own, own.record.session_id, commits.get(own.record.session_id));
    return whole && entryOf(whole, name, stamp);
  };
  // Where a record was copied, the file that bears the session's name is the one that counts.
  const keep = (entry: IndexEntry): void => {
    const other = sessions.get(entry.id);
    const [kept, copy] = other && entry.name !== `${entry.id}.json` ? [other, entry] : [entry, other];
    sessions.set(entry.id, kept);
    if (copy)
      unreadable.push({
        name: copy.name,
        stamp: copy.stamp,
        why: `${copy.source} has the same session_id as ${kept.name}`,
      });
  };
  for (const [name, stamp] of stamps) {
    try {
      const entry = read(name, stamp);
      if (entry) keep(entry);
    } catch (error) {
      unreadable.push({ name, stamp, why: errorMessage(error) });
    }
  }
  for (const [id, told] of commits) {
    const whole = sessions.has(id) ? undefined : withCommits(undefined, id, told);
    if (whole) sessions.set(id, entryOf(whole, "", ""));
  }
  return {
    v: 1,
    build: BUILD_ID,
    sessions: [...sessions.values()].sort((a, b) => b.end - a.end),
    unreadable,
    // Where git failed, the next query asks it again.
    history: logged || old?.history === history ? history : "",
    commits: [...commits],
  };
}
