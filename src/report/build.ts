import { idleItems } from "../ledger/idle.ts";
import { findProject } from "../platform/project.ts";
import { countSessions } from "./count-sessions.ts";
import type { Work } from "./distinct-work.ts";
import { type Gathered, gather, type SessionChoice } from "./gather.ts";
import { notCovered } from "./not-covered.ts";
import type { Report } from "./report.ts";
import type { Selection } from "./rule-counts.ts";
import { summaryOf } from "./summary.ts";

export interface ReportRequest extends SessionChoice, Selection {}

function unusedSkills(cwd: string, works: Work[]): Report["unused_skills"] {
  if (works.length === 0) return [];
  const idle = idleItems(cwd, new Set(works.flatMap(({ stretch }) => stretch.used)));
  return idle
    .filter(({ kind, plugin }) => kind === "skill" && !plugin?.startsWith("session-audit@"))
    .map(({ name, scope, tokens }) => ({ name, scope, tokens }));
}

/** Reports on past sessions. It writes only its own cache and history. */
export async function buildReport(request: ReportRequest): Promise<Report> {
  return reportOn(await gather(request), request);
}

export function reportOn(gathered: Gathered, request: ReportRequest): Report {
  const { cwd, all } = request;
  const { sessions, works, lineages, dismissals } = countSessions(gathered.sessions, request, (rule) => rule);
  const summary = summaryOf(sessions, new Set(works.map(({ stretch }) => stretch.day)), lineages, request);
  return {
    project: all ? undefined : findProject(cwd).root,
    ...summary,
    unused_skills: unusedSkills(cwd, works),
    dismissals,
    not_covered: notCovered(gathered, request, summary.not_covered),
    warnings: gathered.warnings,
  };
}
