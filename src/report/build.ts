import { idleItems } from "../ledger/idle.ts";
import { memoized } from "../platform/memoized.ts";
import { findProject } from "../platform/project.ts";
import { calendarOf } from "./calendar.ts";
import { countOf } from "./digest.ts";
import { Dismissed } from "./dismissed.ts";
import { distinctWork, type Work } from "./distinct-work.ts";
import { gather, oneEach, type Scope } from "./gather.ts";
import { notCovered } from "./not-covered.ts";
import type { Report } from "./report.ts";
import { countRules } from "./rule-counts.ts";

export interface ReportRequest extends Scope {
  /** A day in UTC. */
  since?: string;
}

function toolCounts(works: Work[]): Report["failing_tools"] {
  const tools = new Map<string, Report["failing_tools"][number]>();
  for (const { stretch } of works) {
    for (const tool of Object.keys(stretch.calls)) {
      const counts = tools.get(tool) ?? { tool, calls: 0, failed: 0 };
      counts.calls += countOf(stretch.calls, tool);
      counts.failed += countOf(stretch.failures, tool);
      tools.set(tool, counts);
    }
  }
  return [...tools.values()].sort((a, b) => b.failed - a.failed || (a.tool < b.tool ? -1 : 1));
}

function unusedSkills(cwd: string, works: Work[]): Report["unused_skills"] {
  if (works.length === 0) return [];
  const idle = idleItems(cwd, new Set(works.flatMap(({ stretch }) => stretch.used)));
  return idle
    .filter(({ kind, plugin }) => kind === "skill" && !plugin?.startsWith("session-audit@"))
    .map(({ name, scope, tokens }) => ({ name, scope, tokens }));
}

/** Reports on past sessions. It writes only its own cache and history. */
export async function buildReport(request: ReportRequest): Promise<Report> {
  const { cwd, since, all } = request;
  const gathered = await gather(request);
  const sessions = gathered.sessions.filter(({ digest }) => !since || digest.stretches.some(({ day }) => day >= since));
  const works = distinctWork(sessions, since);
  const days = [...new Set(works.map(({ stretch }) => stretch.day))].filter(Boolean).sort();
  const calendar = calendarOf(days[0], days.at(-1));

  const dismissed = new Dismissed();
  const dismissedIn = memoized((folder?: string) => dismissed.in(folder && findProject(folder).root));
  const own = dismissedIn(cwd);
  const { rules, total } = countRules(sessions, works, calendar, ({ digest }) =>
    all ? dismissedIn(request.rulesOf ?? digest.project) : own,
  );
  const tools = toolCounts(works);
  const rulesFrom = { recorded: 0, git: 0, today: 0, given: 0 };
  const distinct = oneEach(sessions);
  for (const { digest } of distinct) rulesFrom[digest.basis] += 1;
  return {
    project: all ? undefined : findProject(cwd).root,
    since,
    session_count: distinct.length,
    pruned_session_count: distinct.filter(({ pruned }) => pruned).length,
    call_count: tools.reduce((sum, { calls }) => sum + calls, 0),
    first_day: days[0],
    last_day: days.at(-1),
    rules_from: rulesFrom,
    period: calendar.period,
    periods: calendar.periods,
    total,
    rules,
    never_applied: rules.filter(({ applied }) => applied === 0).map(({ id }) => id),
    failing_tools: tools.filter(({ failed }) => failed > 0),
    unused_skills: unusedSkills(cwd, works),
    dismissals: dismissed.list,
    not_covered: notCovered(gathered, distinct, works, since),
    warnings: gathered.warnings,
  };
}
