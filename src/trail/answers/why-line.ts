import { join } from "node:path";
import { UserError } from "../../platform/errors.ts";
import { readNamedText } from "../../platform/files.ts";
import { redact } from "../../platform/redact.ts";
import { clip, counted } from "../../platform/text.ts";
import { isoTime, timeOf } from "../../platform/time.ts";
import { type Blame, blameLine, lastCommitTime } from "../git/read.ts";
import type { SessionHistory } from "../history.ts";
import type { IndexEntry } from "../index/format.ts";
import type { Trail } from "../open.ts";
import { marksOfLine } from "../record/excerpts.ts";
import type { Change, Commit } from "../record/schema.ts";
import { type Story, storyOf } from "./story.ts";

const MAX_READ = 200;
/** Git keeps whole seconds, and a transcript stamps a call a moment apart from running it. */
const CLOCK_SLACK_MS = 2000;
/** A commit's own hooks can run for minutes. */
const COMMIT_TAKES_MS = 10 * 60_000;

export interface BlamedLine {
  file: string;
  line: number;
  text: string;
  /** Undefined where the line is not committed. */
  commit?: { sha: string; timestamp: string; author: string; subject: string };
  /** Why git cannot name the commit, where there may be one. */
  git_doubt?: string;
}

/** A quiet commit shows no hash, and a rebase changes it. Its subject and time stay. */
function isSameCommit(own: Commit, { sha, subject, time }: NonNullable<Blame["commit"]>): boolean {
  if (own.sha && sha.startsWith(own.sha)) return true;
  const delay = time - timeOf(own.time);
  return own.subject === redact(subject) && delay > -CLOCK_SLACK_MS && delay < COMMIT_TAKES_MS;
}

/** From a line to the session that wrote it and the one that committed it, which are mostly the same. */
export async function whyLine(
  trail: Trail,
  file: string,
  line: number,
): Promise<{ line: BlamedLine; sessions: Story[] }> {
  const lines = readNamedText(join(trail.project.worktree, file)).replace(/\n$/, "").split("\n");
  const text = lines[line - 1];
  if (text === undefined)
    throw new UserError(`${file} has ${counted(lines.length, "line")}, and no line ${line}`, "Count from 1");
  const blame = blameLine(trail.project, file, line);
  const commit = blame?.commit;
  const latest = (commit?.time ?? Infinity) + CLOCK_SLACK_MS;
  const names = [file, blame?.file ?? file];
  const changesOf = ({ record }: SessionHistory): Change[] =>
    (record.changes ?? []).filter((change) => names.includes(change.file) && !(timeOf(change.time) > latest));

  const short = ` ${commit?.sha.slice(0, 7)} `;
  const named = trail.entries.filter(({ commits }) => commits.includes(short));
  const ranAtCommit = ({ commits, end }: IndexEntry): boolean => commits !== "" && latest < end + COMMIT_TAKES_MS;
  const touching = trail.entries.filter(
    (entry) => entry.start <= latest && (ranAtCommit(entry) || entry.files.some((one) => names.includes(one))),
  );
  const marks = marksOfLine(text);
  const wroteIt = (history: SessionHistory): Change | undefined =>
    changesOf(history).findLast(({ wrote }) => marks.some((mark) => wrote?.includes(mark)));
  const committedIt = ({ record }: SessionHistory): boolean =>
    record.commits?.some((own) => commit && isSameCommit(own, commit)) ?? false;

  let writer: [IndexEntry, SessionHistory] | undefined;
  let committer: [IndexEntry, SessionHistory] | undefined;
  for (const entry of [...new Set([...named, ...touching])].slice(0, MAX_READ)) {
    const history = (await trail.read([entry])).get(entry);
    if (history && !committer && committedIt(history)) committer = [entry, history];
    if (history && wroteIt(history)) writer = [entry, history];
    if (writer || (committer && marks.length === 0)) break;
  }

  // The same words written before the file's previous commit are another line, unless the file has no other.
  const isFresh = (change: Change): boolean =>
    !blame?.previous ||
    lines.filter((other) => other.trim() === text.trim()).length === 1 ||
    timeOf(change.time) > lastCommitTime(trail.project, blame.previous, blame.file);
  const sessions: Story[] = [];
  const change = writer && wroteIt(writer[1]);
  if (writer && change && (writer[0] === committer?.[0] || isFresh(change))) {
    const link = writer[0] === committer?.[0] ? "wrote this line and made its commit" : "wrote this line";
    sessions.push(storyOf(...writer, link, { changes: [change] }));
  }
  if (committer && sessions[0]?.session_id !== committer[0].id) {
    const changes = changesOf(committer[1]);
    const doubt =
      marks.length > 0 && committer[1].record.changes ? ", though no recorded change of its own shows this line" : "";
    const turns = committer[1].record.commits?.flatMap((own) =>
      commit && isSameCommit(own, commit) ? (own.turn ?? []) : [],
    );
    sessions.push(storyOf(...committer, `made this line's commit${doubt}`, { changes, turns }));
  }
  const shown = commit && {
    sha: commit.sha,
    timestamp: isoTime(commit.time),
    author: commit.author,
    subject: redact(commit.subject),
  };
  return {
    line: { file, line, text: clip(redact(text.trim()), 200), commit: shown, git_doubt: blame?.doubt },
    sessions,
  };
}
