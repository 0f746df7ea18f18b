import { auditedOccasions } from "./audited.ts";
import { calendarOf } from "./calendar.ts";
import type { CountedSession } from "./counted.ts";
import type { Lineage } from "./lineage.ts";
import { Omissions } from "./not-covered.ts";
import type { Report } from "./report.ts";
import { RuleCounter, type Selection } from "./rule-counts.ts";

/** All of a report that counts alone give. `days` are those with work, and `sessions` is gone through once. */
export function summaryOf(
  sessions: Iterable<CountedSession>,
  days: Iterable<string>,
  lineages: Map<string, Lineage>,
  selection: Selection,
): Report {
  const dated = [...days].filter(Boolean).sort();
  const calendar = calendarOf(dated[0], dated.at(-1));
  const counter = new RuleCounter(lineages, calendar, selection);
  const withOccasions = auditedOccasions(lineages.values());
  const omissions = new Omissions();
  const tools = new Map<string, Report["failing_tools"][number]>();
  const rulesFrom = { recorded: 0, git: 0, today: 0, given: 0 };
  for (const session of sessions) {
    counter.add(withOccasions(session));
    omissions.add(session);
    rulesFrom[session.basis] += 1;
    for (const work of session.works) {
      for (const { tool, calls, failed } of work.tools) {
        const counts = tools.get(tool) ?? { tool, calls: 0, failed: 0 };
        counts.calls += calls;
        counts.failed += failed;
        tools.set(tool, counts);
      }
    }
  }
  const { rules, total } = counter.counts();
  const failing = [...tools.values()].filter(({ failed }) => failed > 0);
  return {
    since: selection.since,
    until: selection.until,
    rule: selection.rule === undefined ? undefined : (rules[0]?.id ?? selection.rule),
    audited_session_count: omissions.audited,
    session_count: Object.values(rulesFrom).reduce((a, b) => a + b),
    pruned_session_count: omissions.pruned,
    call_count: [...tools.values()].reduce((sum, { calls }) => sum + calls, 0),
    first_day: dated[0],
    last_day: dated.at(-1),
    rules_from: rulesFrom,
    period: calendar.period,
    periods: calendar.periods,
    total,
    rules,
    never_applied: rules.filter(({ applied, deleted }) => applied === 0 && !deleted).map(({ id }) => id),
    failing_tools: failing.sort((a, b) => b.failed - a.failed || (a.tool < b.tool ? -1 : 1)),
    unused_skills: [],
    dismissals: [],
    not_covered: omissions.sentences(),
    warnings: [],
  };
}
