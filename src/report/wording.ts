// The words that the table and the page share.
import { counted } from "../platform/text.ts";
import { addTo, none, sharesOverTime } from "./breakdown.ts";
import type { Breakdown, Change, Counts, Dismissal, Moment, Rate, Report, RuleReport, Trend } from "./report.ts";

export const TRENDS: Record<Trend, string> = { rising: "rising", falling: "falling", steady: "steady", "too-few": "" };

const SOURCES: Record<keyof Report["rules_from"], string> = {
  recorded: "the transcript's own record",
  git: "git history",
  today: "today's files",
  given: "--rules",
};

export const figure = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");

/** It never rounds a break away. */
export function share({ applied, broken }: Counts): string {
  if (applied === 0) return "–";
  const percent = (100 * broken) / applied;
  if (broken > 0 && percent < 0.1) return "<0.1%";
  return `${broken > 0 && (percent < 10 || (percent > 99 && broken < applied)) ? (Math.floor(percent * 10) / 10).toFixed(1) : Math.round(percent)}%`;
}

/** The share that the chart draws, for a rule that is measured against all calls. */
export function shareOfCalls(breakdown: Breakdown): string | undefined {
  const sum = none();
  for (const period of sharesOverTime(breakdown)) addTo(sum, period);
  return breakdown.of === "calls" && sum.applied > 0 ? `${share(sum)} of calls` : undefined;
}

export const outOf = ({ applied, broken }: Counts): string => `${figure(broken)} of ${figure(applied)}`;
export const citation = ({ path, line }: Pick<RuleReport, "path" | "line">): string =>
  line ? `${path}:${line}` : path;
export const placeOf = ({ file, transcript, line }: Moment): string => `${file ?? transcript}:${line}`;
export const subjectOf = ({ finding, rule_id }: Dismissal): string =>
  finding ? `finding ${finding}${rule_id ? ` of ${rule_id}` : ""}` : `rule ${rule_id}, muted`;

export const VERDICTS: Record<Change["verdict"], string> = {
  better: "better",
  worse: "worse",
  unclear: "no clear change",
  "too-early": "too early to say",
};

export function changeName({ kind, guard }: Change): string {
  const guarded = guard === "off" ? "guard off" : `guard set to ${guard}`;
  return kind === "guard" ? guarded : guard ? `reworded, ${guarded}` : "reworded";
}

export const lacksGuard = ({ guardable, changes }: RuleReport): boolean =>
  guardable && (changes.findLast(({ guard }) => guard)?.guard ?? "off") === "off";

/** Rounded outwards. */
export function intervalOf({ interval }: Rate): string {
  if (!interval) return "";
  const scale = interval[1] < 0.1 ? 10 : 1;
  return `${Math.floor(100 * scale * interval[0]) / scale}–${Math.ceil(100 * scale * interval[1]) / scale}%`;
}

export const caveatOf = ({ same_check, verdict }: Change): string =>
  same_check || verdict === "too-early" ? "" : "Its check changed too, so the two rates may not count the same thing.";

/** What a rule's row says besides its counts: that it is gone, or how its last change turned out. */
export function standingOf({ deleted, changes }: RuleReport): string {
  const last = changes.at(-1);
  return deleted ? "deleted" : last ? `${changeName(last)}: ${VERDICTS[last.verdict]}` : "";
}

export const subjectOfReport = ({ project, export_count }: Report): string =>
  export_count === undefined ? (project ?? "all projects") : counted(export_count, "export");

export function extent({ session_count, first_day, last_day }: Report): string {
  const days = first_day === last_day ? `on ${first_day}` : `from ${first_day} to ${last_day}`;
  return `${counted(session_count, "session")}${first_day ? ` ${days}` : ""}`;
}

export function rulesSource({ rules_from }: Report): string {
  const used = Object.entries(SOURCES).flatMap(([basis, words]) => {
    const sessions = rules_from[basis as keyof typeof SOURCES];
    return sessions > 0 ? `${words} (${counted(sessions, "session")})` : [];
  });
  return used.length > 0 ? `Rules are from ${used.join(", ")}.` : "";
}
