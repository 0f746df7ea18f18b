import { UserError } from "../platform/errors.ts";
import { memoized } from "../platform/memoized.ts";
import { nearest } from "../platform/nearest.ts";
import { isoDay } from "../platform/time.ts";
import { addTo, none, Totals } from "./breakdown.ts";
import type { Calendar } from "./calendar.ts";
import { RuleHistory } from "./changes.ts";
import { type CountedSession, callsIn, type HeldRule, isWithin, type Window } from "./counted.ts";
import type { Lineage } from "./lineage.ts";
import type { Counts, Moment, Report, RuleReport } from "./report.ts";

interface Row {
  lineage: Lineage;
  coded: boolean;
  sessions: number;
  sessionsBroken: number;
  totals: Totals;
  history: RuleHistory;
  moments: Moment[];
}

export interface Selection extends Window {
  /** An id that the rule has or had, or the start of one. */
  rule?: string;
}

function newestFirst(a: Moment, b: Moment): number {
  const [first, second] = [a.time ?? "", b.time ?? ""];
  return first === second ? b.line - a.line : first < second ? 1 : -1;
}

function lineageNamed(name: string, lineages: Map<string, Lineage>): Lineage {
  const starting = [...lineages].filter(([id]) => id.startsWith(name));
  const found = new Set(starting.map(([, lineage]) => lineage));
  const lineage = lineages.get(name) ?? (found.size === 1 ? starting[0]?.[1] : undefined);
  if (lineage) return lineage;
  if (found.size > 1) throw new UserError(`Several rules start with ${name}`, starting.map(([id]) => id).join(", "));
  const meant = lineages.size > 0 ? `Did you mean ${nearest(name, [...lineages.keys()])}? ` : "";
  throw new UserError(
    `None of these sessions had a rule ${name} that code checks`,
    `${meant}\`session-audit report\` lists those that they had`,
  );
}

/** Counts each rule, a session at a time, in memory that does not grow with the sessions. */
export class RuleCounter {
  private readonly total: Totals;
  private readonly only: Lineage | undefined;
  private readonly rows = new Map<Lineage, Row>();
  /** Those of a list that are reported, by row: a session has two wordings where the file changed under it. */
  private readonly rowsOf = memoized((rules: HeldRule[]) => {
    const held = new Map<Row, HeldRule[]>();
    for (const rule of rules) {
      const row = this.rowOf(rule);
      if (row) held.set(row, [...(held.get(row) ?? []), rule]);
      if (row && rule.coded) row.coded = true;
    }
    return [...held];
  });

  constructor(
    private readonly lineages: Map<string, Lineage>,
    private readonly calendar: Calendar,
    private readonly selection: Selection,
  ) {
    this.total = new Totals(calendar);
    this.only = selection.rule === undefined ? undefined : lineageNamed(selection.rule, lineages);
  }

  add({ rules, works, started, source }: CountedSession): void {
    const byPeriod = new Map<number, number>();
    const byRule = new Map<HeldRule, Counts>();
    for (const work of works) {
      const period = this.calendar.indexOf(work.day);
      byPeriod.set(period, (byPeriod.get(period) ?? 0) + callsIn(work));
      for (const counts of work.rules) {
        const row = this.rowOf(counts.rule);
        if (!row) continue;
        row.totals.add(work, counts);
        this.total.add(work, counts);
        if (!byRule.has(counts.rule)) byRule.set(counts.rule, none());
        addTo(byRule.get(counts.rule), counts);
        for (const moment of counts.moments ?? []) row.moments.push(moment);
      }
    }
    const calls = [...byPeriod];
    const allCalls = calls.reduce((sum, [, made]) => sum + made, 0);
    this.total.endSession(calls, source);
    for (const [row, held] of this.rowsOf(rules)) {
      // Where code could only give leads, the session's calls are no sign that the rule was kept.
      const isWatched = (rule: HeldRule): boolean => rule.coded || byRule.has(rule);
      row.sessions += 1;
      if (row.totals.endSession(held.some(isWatched) ? calls : [], source).broken > 0) row.sessionsBroken += 1;
      for (const rule of held)
        row.history.addSession(rule, started, byRule.get(rule) ?? none(), isWatched(rule) ? allCalls : 0);
    }
  }

  counts(): Pick<Report, "rules" | "total"> {
    const rules = [...this.rows.values()]
      .filter(({ coded, sessionsBroken }) => coded || sessionsBroken > 0)
      .map((row) => this.reportOf(row));
    rules.sort((a, b) => b.broken - a.broken || b.applied - a.applied || (a.id < b.id ? -1 : 1));
    return { rules, total: this.total.breakdown([]) };
  }

  private reportOf({ lineage, coded, sessions, sessionsBroken, totals, history, moments }: Row): RuleReport {
    const { latest, foundAt, deleted, shared } = lineage;
    const { id, text, path, line, guardable } = latest;
    const isInView = foundAt !== undefined && isWithin({ until: this.selection.until }, isoDay(foundAt * 1000));
    const { versions, changes } = history.told(isInView ? { rule: latest, time: foundAt } : undefined);
    return {
      id,
      text,
      path,
      line,
      checked_by: coded ? "code" : "auditor",
      guardable: guardable && !deleted,
      deleted,
      sessions,
      sessions_broken: sessionsBroken,
      ...totals.breakdown(history.wordings),
      versions,
      changes: shared ? [] : changes,
      moments: moments.sort(newestFirst),
    };
  }

  private rowOf({ id }: HeldRule): Row | undefined {
    const lineage = this.lineages.get(id);
    if (!lineage || (this.only && lineage !== this.only)) return undefined;
    if (!this.rows.has(lineage)) {
      const counts = { totals: new Totals(this.calendar), history: new RuleHistory(), moments: [] };
      this.rows.set(lineage, { lineage, coded: false, sessions: 0, sessionsBroken: 0, ...counts });
    }
    return this.rows.get(lineage);
  }
}
