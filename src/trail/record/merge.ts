import { timeOf } from "../../platform/time.ts";
import type { AuditNote, TrailRecord } from "./schema.ts";

/** Both lists, in order; of two items with one key, the newer stands in the older's place. */
function union<T>(older: T[] | undefined, newer: T[] | undefined, key: (item: T) => string): T[] | undefined {
  if (!older || !newer) return older ?? newer;
  return [...new Map([...older, ...newer].map((item) => [key(item), item])).values()];
}

function overlay<T extends object>(older: T, newer: T): T {
  return { ...older, ...Object.fromEntries(Object.entries(newer).filter(([, value]) => value !== undefined)) };
}

function overlayOptional<T extends object>(older: T | undefined, newer: T | undefined): T | undefined {
  return older && newer ? overlay(older, newer) : (older ?? newer);
}

/** A later audit covers later work, so what an earlier one found still stands. */
function mergeAudits(older: AuditNote | undefined, newer: AuditNote | undefined): AuditNote | undefined {
  if (!older || !newer) return older ?? newer;
  const all = union(older.findings, newer.findings, (item) => `${item.rule_id} ${item.destination} ${item.ref}`) ?? [];
  // Whichever is written first, a finding's delivery ends its wait.
  const findings = all.filter(
    ({ rule_id, ref }) => ref || !all.some((other) => other.ref && other.rule_id === rule_id),
  );
  return { verdict: findings.length > 0 ? "deviations" : newer.verdict, findings };
}

/** What both know. Merging the same record again changes nothing. */
export function mergeRecords(older: TrailRecord | undefined, newer: TrailRecord): TrailRecord {
  if (!older) return newer;
  const scope = overlayOptional(older.scope, newer.scope);
  const plan = overlayOptional(older.plan, newer.plan);
  return overlay(overlay(older, newer), {
    session_id: older.session_id,
    timestamp: timeOf(newer.timestamp) > timeOf(older.timestamp) ? newer.timestamp : older.timestamp,
    operation: newer.operation === "session" ? older.operation : undefined,
    scope: scope && { ...scope, files: union(older.scope?.files, newer.scope?.files, String) },
    plan: plan && {
      ...plan,
      acceptance_criteria: union(older.plan?.acceptance_criteria, newer.plan?.acceptance_criteria, String),
    },
    iterations: mergeIterations(older.iterations, newer.iterations),
    cost: overlayOptional(older.cost, newer.cost),
    files_changed: union(older.files_changed, newer.files_changed, String),
    requests: union(older.requests, newer.requests, ({ id, text }) => `${id} ${text}`),
    changes: union(older.changes, newer.changes, ({ id, file }) => `${id} ${file}`),
    commits: union(older.commits, newer.commits, ({ sha, time, subject }) => sha?.slice(0, 7) ?? `${time} ${subject}`),
    depends_on: union(older.depends_on, newer.depends_on, String),
    audit: mergeAudits(older.audit, newer.audit),
  });
}

/** Rounds with one number are joined. A verdict that is on record stays as it is. */
function mergeIterations(
  older: TrailRecord["iterations"],
  newer: TrailRecord["iterations"],
): TrailRecord["iterations"] {
  if (!older || !newer) return older ?? newer;
  const rounds = new Map(older.map((round, index) => [round.iteration ?? index + 1, round]));
  for (const [index, round] of newer.entries()) {
    const number = round.iteration ?? index + 1;
    rounds.set(number, overlay(round, rounds.get(number) ?? {}));
  }
  return [...rounds].sort(([a], [b]) => a - b).map(([, round]) => round);
}
