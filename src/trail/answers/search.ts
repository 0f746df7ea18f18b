import { EVERY_CRITIC } from "../critics/verdicts.ts";
import type { IndexEntry } from "../index/format.ts";
import type { Trail } from "../open.ts";
import { type Criterion, describeCondition, type TrailQuery } from "../query/criteria.ts";
import { fileTest, typedPath } from "../query/files.ts";
import { type Ranked, rank } from "../query/rank.ts";
import { termsOf } from "../query/terms.ts";
import { cite, type SessionCitation } from "./cite.ts";

export interface SearchHit extends SessionCitation {
  final_status?: string;
  iterations: number;
  vetoed_by: string[];
  files_changed: string[];
  /** The words of the query that the session lacks. */
  missing_words?: string[];
}

export interface SearchAnswer {
  /** How the query was read. All of these hold of each session. */
  read_as: string[];
  searched: number;
  total: number;
  sessions: SearchHit[];
}

async function testOf(trail: Trail, criterion: Criterion): Promise<(entry: IndexEntry) => boolean> {
  switch (criterion.type) {
    case "verdict": {
      const verdict = criterion.verdict ? `:${criterion.verdict} ` : ":";
      const [own, shared] = [
        criterion.critic ? ` ${criterion.critic}${verdict}` : verdict,
        ` ${EVERY_CRITIC}${verdict}`,
      ];
      return ({ verdicts }) => verdicts.includes(own) || verdicts.includes(shared);
    }
    case "status":
      return ({ status }) => status === criterion.status;
    case "file": {
      const isNamed = await fileTest(typedPath(trail.project, trail.cwd, criterion.pattern), trail.entries);
      return ({ files }) => files.some(isNamed);
    }
    case "time":
      return ({ start, end }) => end >= criterion.from && start <= criterion.to;
    case "iterations":
      return ({ rounds }) => rounds >= criterion.min && rounds <= criterion.max;
  }
}

function hitOf({ item, missing }: Ranked<IndexEntry>): SearchHit {
  return {
    ...cite(item),
    final_status: item.status || undefined,
    iterations: item.rounds,
    vetoed_by: item.verdicts.split(" ").flatMap((verdict) => (verdict.endsWith(":veto") ? verdict.slice(0, -5) : [])),
    files_changed: item.files,
    missing_words: missing.length > 0 ? missing : undefined,
  };
}

/** The sessions that meet every condition: newest first, or best first where the query has free text. */
export async function search(trail: Trail, { conditions, text }: TrailQuery, limit: number): Promise<SearchAnswer> {
  let entries = trail.entries;
  for (const { any, negated = false } of conditions) {
    const tests = await Promise.all(any.map((criterion) => testOf(trail, criterion)));
    entries = entries.filter((entry) => tests.some((test) => test(entry)) !== negated);
  }
  const terms = termsOf(text);
  const named = entries.filter(({ id }) => id === text);
  const isRanked = terms.length > 0 && named.length === 0;
  const hits = isRanked
    ? rank(entries, terms, ({ stems }) => stems).matches
    : (named.length > 0 ? named : entries).map((item) => ({ item, missing: [] }));
  const words = isRanked
    ? [`the words ${terms.map(({ word }) => word).join(", ")}`]
    : named.map(({ id }) => `session ${id}`);
  const reading = [...conditions.map(describeCondition), ...words];
  return {
    read_as: reading.length > 0 ? reading : ["every session"],
    searched: trail.entries.length,
    total: hits.length,
    sessions: hits.slice(0, limit).map(hitOf),
  };
}
