import { keysOfDeed } from "../findings/distinct.ts";
import { breachKey } from "../findings/identity.ts";
import { Totals } from "./breakdown.ts";
import type { Calendar } from "./calendar.ts";
import { type Breach, countOf, type Digest } from "./digest.ts";
import type { Dismissed } from "./dismissed.ts";
import type { Work } from "./distinct-work.ts";
import type { Session } from "./gather.ts";
import type { Moment, Report } from "./report.ts";

interface Row {
  rule: Digest["rules"][number];
  sessions: Set<string>;
  totals: Totals;
  moments: Moment[];
}

type DismissedIn = (session: Session) => ReturnType<Dismissed["in"]>;

function momentOf(breach: Breach, session: Session, { stretch }: Work): Moment {
  const { rule, ...what } = breach;
  const { id, project, transcript } = session.digest;
  const where = { session_id: id, project, transcript, pruned: session.pruned };
  return {
    key: breachKey(rule, breach, session.digest),
    ...what,
    ...where,
    model: stretch.model,
    after_compaction: stretch.compacted,
  };
}

function newestFirst(a: Moment, b: Moment): number {
  const [first, second] = [a.time ?? "", b.time ?? ""];
  return first === second ? b.line - a.line : first < second ? 1 : -1;
}

/** Counts each rule over the work. `sessions` is oldest first, so a rule is cited as it last stood. */
export function countRules(
  sessions: Session[],
  works: Work[],
  calendar: Calendar,
  dismissedIn: DismissedIn,
): Pick<Report, "rules" | "total"> {
  const rows = new Map<string, Row>();
  for (const session of sessions) {
    for (const rule of session.digest.rules) {
      if (dismissedIn(session).mutes(rule.id)) continue;
      const row = rows.get(rule.id) ?? { rule, sessions: new Set<string>(), totals: new Totals(calendar), moments: [] };
      row.rule = { ...rule, coded: rule.coded || row.rule.coded };
      row.sessions.add(session.digest.transcript);
      rows.set(rule.id, row);
    }
  }
  const total = new Totals(calendar);
  const calls = calendar.periods.map(() => 0);
  for (const work of works) {
    const { stretch } = work;
    const period = calendar.indexOf(stretch.day);
    if (period !== -1) calls[period] = Object.values(stretch.calls).reduce((a, b) => a + b, calls[period] ?? 0);
    const dismissed = dismissedIn(work.session);
    const deeds = work.breaches.map(({ wordings, session }) => {
      const [cited = wordings[0], ...others] = wordings.filter(({ rule }) => !dismissed.mutes(rule));
      const taken = dismissed.takes(cited.rule, keysOfDeed([cited, ...others], session.digest));
      return { rule: cited.rule, others, moment: taken ? undefined : momentOf(cited, session, work) };
    });
    for (const id of Object.keys(stretch.applied)) {
      const found = deeds.filter(({ rule }) => rule === id);
      const moments = found.flatMap(({ moment }) => moment ?? []);
      // A breach that is counted under another wording of this rule is no occasion on which this one was kept.
      const elsewhere = deeds.filter(({ others }) => others.some(({ rule }) => rule === id)).length;
      const row = rows.get(id);
      if (!row || dismissed.mutes(id) || !(row.rule.coded || moments.length > 0)) continue;
      const counts = {
        applied: Math.max(countOf(stretch.applied, id) - elsewhere, found.length),
        broken: moments.length,
      };
      row.totals.add(stretch, counts);
      total.add(stretch, counts);
      for (const moment of moments) row.moments.push(moment);
    }
  }
  const rules = [...rows.values()]
    .filter(({ rule, moments }) => rule.coded || moments.length > 0)
    .map(({ rule: { id, text, path, line, guardable }, sessions, totals, moments }) => ({
      id,
      text,
      path,
      line,
      guardable,
      sessions: sessions.size,
      sessions_broken: new Set(moments.map(({ transcript }) => transcript)).size,
      ...totals.breakdown(calls),
      moments: moments.sort(newestFirst),
    }));
  rules.sort((a, b) => b.broken - a.broken || b.applied - a.applied || (a.id < b.id ? -1 : 1));
  return { rules, total: total.breakdown(calls) };
}
