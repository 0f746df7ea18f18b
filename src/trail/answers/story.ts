import type { CriticVerdict } from "../critics/verdicts.ts";
import { isTelling, type SessionHistory } from "../history.ts";

import type { IndexEntry } from "../index/format.ts";
import type { AuditNote, Change, Commit, Request } from "../record/schema.ts";
import { cite, type SessionCitation } from "./cite.ts";

const MAX_LOOK_BACK = 3;

/** A session from the user's request to its commits, or the part of it that a question is about. */
export interface Story extends SessionCitation {
  /** What ties it to the question. */
  link?: string;
  user?: string;
  goal?: string;
  requests: Request[];
  acceptance_criteria: string[];
  verdicts: CriticVerdict[];
  iterations: number;
  final_status?: string;
  notes: string[];
  changes: Change[];
  files_changed: string[];
  commits: Commit[];
  audit?: AuditNote;
}

/** The requests of these turns. "Yes, go on" brings along what it answers. */
function requestsBehind(requests: Request[], turns: Set<number>): Request[] {
  const wanted = new Set<Request>();
  for (const turn of turns) {
    const upTo = requests.filter((request) => request.turn <= turn);
    const own = upTo.filter((request) => request.turn === turn);
    const recent = upTo.slice(-MAX_LOOK_BACK - own.length);
    const telling = recent.findLastIndex(isTelling);
    for (const request of [...own, ...(telling === -1 ? [] : recent.slice(telling))]) wanted.add(request);
  }
  return requests.filter((request) => wanted.has(request));
}

/** `focus` narrows it to some changes, and to the requests behind them and behind its own turns. */
export function storyOf(
  entry: IndexEntry,
  history: SessionHistory,
  link?: string,
  focus?: { changes: Change[]; turns?: number[] },
): Story {
  const { record, verdicts, rounds, status, notes, files } = history;
  const { requests = [], commits = [] } = record;
  const changes = focus?.changes ?? record.changes ?? [];
  const turns = new Set([...changes.map(({ turn }) => turn), ...(focus?.turns ?? [])]);
  const isNarrowed = focus !== undefined && turns.size > 0;
  const first = Math.min(...turns);
  const nextCommit = commits.find(({ turn }) => turn !== undefined && turn >= first);
  return {
    ...cite(entry),
    link,
    user: record.user,
    goal: record.scope?.operation,
    requests: isNarrowed ? requestsBehind(requests, turns) : requests,
    acceptance_criteria: record.plan?.acceptance_criteria ?? [],
    verdicts: verdicts.map((verdict) => ({ ...verdict, agentId: undefined })),
    iterations: rounds,
    final_status: status,
    notes,
    changes: changes.map((change) => ({ ...change, wrote: undefined })),
    files_changed: files,
    commits: commits.filter(
      (one) => !isNarrowed || one.turn === undefined || turns.has(one.turn) || one === nextCommit,
    ),
    audit: record.audit,
  };
}
