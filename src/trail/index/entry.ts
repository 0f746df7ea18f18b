import { clip, squeeze } from "../../platform/text.ts";
import { timeOf } from "../../platform/time.ts";
import { historyPassages, isTelling, type SessionHistory } from "../history.ts";
import { stemsOf } from "../query/terms.ts";
import type { IndexEntry } from "./format.ts";

const TITLE_LENGTH = 100;
const SESSION_NAME = /\bsession-[\w-]*\w|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g;

function spaced(words: string[]): string {
  return words.length > 0 ? ` ${[...new Set(words)].join(" ")} ` : "";
}

function titleOf({ record, notes }: SessionHistory): string {
  const { scope, requests = [], commits = [] } = record;
  const request = requests.find(isTelling) ?? requests.findLast(Boolean);
  return clip(squeeze(scope?.operation ?? request?.text ?? commits[0]?.subject ?? notes[0] ?? ""), TITLE_LENGTH);
}

export function entryOf(history: SessionHistory, name: string, stamp: string): IndexEntry {
  const { record, source, status = "", rounds, verdicts, files } = history;
  const text = historyPassages(history)
    .map((passage) => passage.text)
    .join("\n");
  const end = timeOf(record.timestamp);
  return {
    id: record.session_id,
    name,
    source,
    start: Math.min(timeOf(record.started_at ?? record.timestamp), end),
    end,
    title: titleOf(history),
    status,
    rounds,
    verdicts: spaced(verdicts.map(({ critic, verdict }) => `${critic}:${verdict}`)),
    files,
    commits: spaced((record.commits ?? []).map(({ sha }) => sha?.slice(0, 7) ?? "?")),
    cites: spaced([...(record.depends_on ?? []), ...(text.match(SESSION_NAME) ?? [])]),
    stems: stemsOf(`${text}\n${files.join("\n")}`),
    stamp,
  };
}
