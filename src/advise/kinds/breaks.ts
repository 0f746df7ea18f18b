// Rules that are broken often: guard them, or ask whether they are right.

import { backtest } from "../../guard/backtest.ts";
import { asObject } from "../../platform/json.ts";
import { counted } from "../../platform/text.ts";
import { timeOf } from "../../platform/time.ts";
import { daysBefore } from "../../report/calendar.ts";
import type { RuleReport } from "../../report/report.ts";
import type { CheckUse } from "../../rulebook/rule.ts";
import type { Opinion, Proposal } from "../advice.ts";
import { loneSentence, replaceLine } from "../edits.ts";
import { fileAt, type Grounds } from "../grounds.ts";
import { guardCommand, quoted, shellWord } from "../wording.ts";
import { exceptionTo } from "./exception.ts";

const OFTEN_SESSIONS = 3;
const ALWAYS_SESSIONS = 5;
const NEARLY_ALL = 0.8;
const RECENT_DAYS = 30;
/** Each backtest reads every transcript. */
const MAX_BACKTESTS = 4;
const SHOWN_STOPS = 2;
const DEMANDING_KINDS = ["required-command", "commit-message", "branch-name", "tool-choice"];
const DEMANDING_OPTIONS = ["needs", "needsAll", "must"];

/** Whether it is still being broken, in the words that it has today. */
function isCurrent({ id, versions, by_period, moments }: RuleReport, { report }: Grounds): boolean {
  const lastPeriod = by_period.findLastIndex(({ broken }) => broken > 0);
  const latest = moments[0]?.time ?? report.periods[lastPeriod + 1] ?? report.last_day ?? "";
  const isRecent = !report.last_day || latest >= daysBefore(timeOf(report.last_day), RECENT_DAYS);
  return isRecent && (versions.findLast((each) => each.id === id)?.broken ?? 0) >= OFTEN_SESSIONS;
}

/** Whether `applied` counts the times that it was kept too. A ban may apply only where it is broken. */
function hasOccasions({ id }: RuleReport, { rulebook }: Grounds): boolean {
  const checks = rulebook.rules.find((rule) => rule.id === id)?.checks ?? [];
  const demands = ({ check, options }: CheckUse): boolean =>
    DEMANDING_KINDS.includes(check) || DEMANDING_OPTIONS.some((key) => asObject(options)[key] !== undefined);
  return checks.length > 0 && checks.every(demands);
}

function isNearlyAlways(row: RuleReport, grounds: Grounds): boolean {
  const { sessions, sessions_broken, versions } = row;
  const today = versions.findLast(({ id }) => id === row.id) ?? row;
  return (
    sessions_broken >= ALWAYS_SESSIONS &&
    [row, today].every(({ broken, applied }) => broken >= Math.max(ALWAYS_SESSIONS, NEARLY_ALL * applied)) &&
    (hasOccasions(row, grounds) || sessions_broken >= NEARLY_ALL * sessions)
  );
}

function countsOf(row: RuleReport, grounds: Grounds): string[] {
  const times = hasOccasions(row, grounds)
    ? `${row.broken} of ${counted(row.applied, "time")}`
    : counted(row.broken, "time");
  const sources = row.by_source?.filter(({ broken }) => broken > 0).length;
  const assumed = grounds.sessions.some(({ digest }) =>
    digest.rules.some((rule) => rule.id === row.id && rule.assumed),
  );
  return [
    `Broken ${times}, in ${row.sessions_broken} of ${counted(row.sessions, "session")}${sources ? `, from ${sources} of ${counted(row.by_source?.length ?? 0, "source")}` : ""}.`,
    ...(assumed ? ["That is by today's wording: nothing shows since when the rule has stood."] : []),
  ];
}

function isUnguarded(row: RuleReport, { guards, report }: Grounds): boolean {
  const mode = guards.find(({ id }) => id === row.id)?.mode;
  if (report.export_count === undefined) return mode === "off";
  const logged = row.changes.findLast(({ guard }) => guard)?.guard;
  return row.guardable && (mode ?? "off") === "off" && (logged ?? "off") === "off";
}

/** None where the guard would have let most of it pass. */
function backtestOf({ id }: RuleReport, { guards, root, sessions, report }: Grounds): string[] | undefined {
  if (report.export_count !== undefined)
    return [
      `Exports hold no calls to try it on: \`session-audit guard ${shellWord(id)} --backtest\` does, on each machine.`,
    ];
  const rule = guards.find((each) => each.id === id);
  const transcripts = sessions.flatMap(({ digest, pruned }) => (pruned ? [] : digest.transcript));
  const { stopped = [], session_count = 0 } = rule ? backtest(rule, root, transcripts, () => undefined) : {};
  if (stopped.length < OFTEN_SESSIONS) return undefined;
  const shown = [...new Map(stopped.map((stop) => [stop.quote, stop])).values()].slice(-SHOWN_STOPS);
  return [
    `Backtest: the guard would have stepped in ${counted(stopped.length, "time")} in ${counted(session_count, "session")}.`,
    ...shown.map(({ time, quote, key }) => `${time?.slice(0, 10) ?? ""} ${quoted(quote)} (${key})`.trim()),
  ];
}

function dropping(
  { id, text, path, line }: RuleReport,
  grounds: Grounds,
): Pick<Proposal, "edits" | "command" | "evidence"> {
  const file = fileAt(grounds, path);
  if (!file || !line)
    return { evidence: [], command: `session-audit dismiss ${shellWord(id)} --reason "no longer wanted"` };
  const [rule, ...others] = grounds.rulebook.rules.filter((each) => each.path === path && each.line === line);
  const also = rule?.also ?? [];
  if (rule?.text === text && others.length + also.length === 0 && loneSentence(file, line))
    return { evidence: [], edits: replaceLine(file, line) };
  const places = [`${path}:${line}`, ...also.map((each) => `${each.file}:${each.line}`)];
  return { evidence: [`To drop it, delete it and what explains it: ${places.join(", ")}.`] };
}

export function brokenRules(grounds: Grounds): Opinion {
  const rows = grounds.report.rules.filter((row) => !row.deleted && row.broken > 0);
  const often = rows.filter((row) => row.sessions_broken >= OFTEN_SESSIONS && isCurrent(row, grounds));
  let backtests = 0;
  const proposals = often
    .sort((a, b) => b.sessions_broken - a.sessions_broken)
    .flatMap((row): Proposal | [] => {
      const about = { path: row.path, line: row.line, rule_id: row.id, weight: row.sessions_broken };
      const [counts, canGuard] = [countsOf(row, grounds), isUnguarded(row, grounds)];
      const otherwise = canGuard ? [`If you do mean it: \`${guardCommand(row.id)}\``] : [];
      const exception = exceptionTo(row, grounds);
      if (exception) return { ...about, ...exception, evidence: [...counts, ...exception.evidence, ...otherwise] };
      if (isNearlyAlways(row, grounds)) {
        const text = `Enforce or drop ${quoted(row.text)}: it is broken ${hasOccasions(row, grounds) ? "nearly every time" : "in nearly every session"}.`;
        const { evidence, ...way } = dropping(row, grounds);
        return { ...about, kind: "drop", text, evidence: [...counts, ...otherwise, ...evidence], ...way };
      }
      const tried = canGuard && backtests++ < MAX_BACKTESTS && backtestOf(row, grounds);
      if (!tried) return [];
      const text = `Guard ${quoted(row.text)}`;
      return { ...about, kind: "guard", text, evidence: [...counts, ...tried], command: guardCommand(row.id) };
    });
  const rare = rows.filter((row) => row.sessions_broken < OFTEN_SESSIONS).length;
  const past = rows.length - rare - often.length;
  const unsure = [
    ...(rare > 0 ? [`${counted(rare, "rule")} broken in fewer than ${OFTEN_SESSIONS} sessions.`] : []),
    ...(past > 0 ? [`${counted(past, "rule")} broken often, but not lately or not in today's words.`] : []),
  ];
  return { proposals, unsure };
}
