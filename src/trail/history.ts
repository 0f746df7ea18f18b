import { plainPath } from "../platform/portable-path.ts";
import { redact } from "../platform/redact.ts";
import { isoTime } from "../platform/time.ts";
import { type CriticVerdict, standingVerdicts, statusOf, verdictsOf } from "./critics/verdicts.ts";
import type { LoggedCommit } from "./git/read.ts";
import { readBlocks } from "./git/read-block.ts";
import type { Request, TrailRecord } from "./record/schema.ts";

/** One session as queries see it, whether it comes from a record, a commit message or a running transcript. */
export interface SessionHistory {
  record: TrailRecord;
  /** What to cite. */
  source: string;
  files: string[];
  rounds: number;
  verdicts: CriticVerdict[];
  status?: string;
  /** The lines of a commit message's block that are no verdict. */
  notes: string[];
}

/** A piece of a history that a question can match and an answer can quote. */
export interface HistoryPassage {
  kind: "scope" | "request" | "criterion" | "verdict" | "reason" | "reply" | "commit" | "note" | "finding";
  text: string;
  turn?: number;
}

const TELLING_BYTES = 25;

/** A short request, such as "yes, go on", says little by itself. */
export function isTelling({ text }: Request): boolean {
  return Buffer.byteLength(text) >= TELLING_BYTES;
}

export function historyOfRecord(record: TrailRecord, source: string): SessionHistory {
  // Critics may review a change that was made before their session began.
  const named = record.files_changed?.length ? record.files_changed : (record.scope?.files ?? []);
  const files = [...new Set(named.map(plainPath))];
  const rounds = (record.iterations ?? []).reduce(
    (most, round, index) => Math.max(most, round.iteration ?? 0, index + 1),
    0,
  );
  const status = record.final_status?.trim().toLowerCase() ?? statusOf(record);
  return { record, source, files, rounds, verdicts: verdictsOf(record), status, notes: [] };
}

export function historiesOfCommit({ sha, time, author, message }: LoggedCommit): SessionHistory[] {
  const redacted = redact(message);
  const [first = ""] = redacted.split("\n");
  const subject = readBlocks(first).length > 0 ? undefined : first;
  const timestamp = isoTime(time);
  return readBlocks(redacted).map(({ sessionId, status, files, ...review }) => ({
    ...review,
    record: { session_id: sessionId, timestamp, user: author, commits: [{ sha, subject, time: timestamp }] },
    source: `commit ${sha.slice(0, 7)}`,
    files: files.map(plainPath),
    status:
      status ?? (standingVerdicts(review.verdicts).some(({ verdict }) => verdict === "veto") ? "vetoed" : undefined),
  }));
}

/** Adds what a commit's block says of the session: the commit and its files, and the review where that is news. */
export function withCommit(history: SessionHistory, told: SessionHistory): SessionHistory {
  const known = history.record.commits ?? [];
  const commits = told.record.commits?.filter(({ sha }) => !known.some((own) => own.sha && sha?.startsWith(own.sha)));
  const review = told.rounds > history.rounds ? told : history;
  return {
    ...review,
    record: { ...history.record, commits: [...known, ...(commits ?? [])] },
    source: review === history ? history.source : `${history.source}, ${told.source}`,
    files: [...new Set([...history.files, ...told.files])],
    notes: history.record.requests ? history.notes : [...new Set([...history.notes, ...told.notes])],
  };
}

export function historyPassages({ record, verdicts, notes }: SessionHistory): HistoryPassage[] {
  const { scope, plan, requests = [], changes = [], commits = [], audit } = record;
  const passage = (kind: HistoryPassage["kind"], text: string | undefined, turn?: number): HistoryPassage[] =>
    text ? [{ kind, text, turn }] : [];
  // A reply explains work only in a turn that did some, or where the next request merely agrees with it.
  const replies = requests.filter(({ turn }, at) => {
    const next = requests[at + 1];
    return changes.some((change) => change.turn === turn) || (next && !isTelling(next));
  });
  return [
    ...requests.flatMap(({ text, turn }) => passage("request", text, turn)),
    ...passage("scope", scope?.operation),
    ...(plan?.acceptance_criteria ?? []).flatMap((text) => passage("criterion", text)),
    ...verdicts.flatMap(({ reason }) => passage("verdict", reason)),
    ...changes.flatMap(({ reason, turn }) => passage("reason", reason, turn)),
    ...commits.flatMap(({ subject, turn }) => passage("commit", subject, turn)),
    ...notes.flatMap((text) => passage("note", text)),
    ...replies.flatMap(({ reply, turn }) => passage("reply", reply, turn)),
    ...(audit?.findings ?? []).flatMap(({ rule_id }) => passage("finding", rule_id)),
  ];
}
