import { clip, counted, squeeze } from "../../../platform/text.ts";
import type { Change, Counts, Rate, Report, RuleReport } from "../../../report/report.ts";
import {
  caveatOf,
  changeName,
  citation,
  extent,
  figure,
  intervalOf,
  lacksGuard,
  outOf,
  placeOf,
  rulesSource,
  share,
  shareOfCalls,
  subjectOf,
  subjectOfReport,
  TRENDS,
  VERDICTS,
} from "../../../report/wording.ts";
import { paint, table } from "../../output.ts";
import { legend, sparkline } from "./sparkline.ts";

const SHOWN = 5;
const SHOWN_SOURCES = 20;

export function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ["", paint("bold", title), ...lines.map((line) => line.replace(/^/gm, "  "))] : [];
}

function rulesTable(rules: RuleReport[], report: Report): string[] {
  const rows = rules.map((rule) => [
    `${rule.id}${rule.checked_by === "auditor" ? " (audited sessions)" : ""}${rule.deleted ? " (deleted)" : ""}`,
    rule.applied,
    rule.broken,
    shareOfCalls(rule) ?? share(rule),
    rule.broken > 0
      ? `${sparkline(rule, report)} ${paint(rule.trend === "rising" ? "red" : "dim", TRENDS[rule.trend])}`
      : "",
  ]);
  const perCall = rules.some((rule) => shareOfCalls(rule) !== undefined);
  const note = [
    `"applied" counts the moments at which a rule came up${perCall ? "; a ban's share is of all the agent's calls" : ""}.`,
    ...legend(rules.filter(({ broken }) => broken > 0)),
  ].map((line) => paint("dim", line));
  return [table(["rule", "applied", "broken", "share", `trend by ${report.period}`], rows), ...note];
}

function changeLines(change: Change): string[] {
  const { day, verdict, before, after, of } = change;
  const rate = (side: Rate): string =>
    `${side.interval ? `${share(side)} (${intervalOf(side)}), ` : ""}${outOf(side)} ${of} in ${counted(side.sessions, "session")}`;
  const colour = verdict === "better" ? "green" : verdict === "worse" ? "red" : "dim";
  return [
    `  ${day}  ${changeName(change)}: ${paint(colour, VERDICTS[verdict])}`,
    ...[`before  ${rate(before)}`, `after   ${rate(after)}`, caveatOf(change)]
      .filter(Boolean)
      .map((line) => `    ${line}`),
  ];
}

/** Where the whole report is shown, each rule's last change is enough. */
function helped({ id, changes }: RuleReport, isAlone: boolean): string[] {
  return changes.length > 0 ? [id, ...changes.slice(isAlone ? 0 : -1).flatMap(changeLines)] : [];
}

function wordings({ versions }: RuleReport): string[] {
  const rows = versions.map((each) => [
    each.from,
    each.coded || each.applied > 0 ? outOf(each) : "not checked",
    citation(each),
    clip(each.text, 100),
  ]);
  return [table(["from", "broken", "where", "text"], rows)];
}

function latest({ id, text, moments }: RuleReport, count: number): string[] {
  const lines = moments
    .slice(0, count)
    .flatMap((moment) => [
      `  ${moment.time?.slice(0, 10) ?? moment.moment}  ${clip(squeeze(moment.quote ?? moment.description), 100)}`,
      paint("dim", `  ${moment.pruned ? "the transcript is gone" : placeOf(moment)}  (${moment.key})`),
    ]);
  return lines.length > 0 ? [`${paint("red", id)}  ${clip(squeeze(text), 100)}`, ...lines] : [];
}

function sources({ by_source = [] }: Report["total"]): string[] {
  const rows = by_source
    .slice(0, SHOWN_SOURCES)
    .map((each) => [clip(each.source, 40), each.sessions, share(each), outOf(each)]);
  const more = by_source.length - rows.length;
  return [
    ...(rows.length > 0 ? [table(["source", "sessions", "broken", ""], rows)] : []),
    ...(more > 0 ? [`... and ${more} more; --json lists them all`] : []),
  ];
}

function shares(title: string, rows: [string, Counts][]): string[] {
  const cells = rows.map(([name, counts]) => [name, share(counts), outOf(counts)]);
  return cells.length > 1 ? [table([title, "broken", ""], cells)] : [];
}

function body(report: Report): string[] {
  const { rules, total, failing_tools, unused_skills, dismissals } = report;
  const isAlone = report.rule !== undefined;
  const applied = rules.filter((rule) => rule.applied > 0);
  const compaction = Object.entries(total.by_compaction).filter(([, counts]) => counts.applied > 0);
  const models = total.by_model.map((counts): [string, Counts] => [counts.model, counts]);
  const tools = failing_tools.slice(0, isAlone ? 0 : SHOWN).map(({ tool, failed, calls }) => [tool, failed, calls]);
  const none = rules.length > 0 ? "No rule applied." : "No rule that code can check was found. Try --preset all.";
  return [
    "",
    ...(applied.length > 0 ? rulesTable(applied, report) : [none]),
    ...section("Wordings", isAlone ? rules.flatMap(wordings) : []),
    ...section(
      "Did it help?",
      (isAlone ? rules : applied).flatMap((rule) => helped(rule, isAlone)),
    ),
    ...section(
      "Latest moments",
      rules.slice(0, SHOWN).flatMap((rule) => latest(rule, isAlone ? Infinity : 1)),
    ),
    ...section("Sources", sources(total)),
    ...section("Compaction", shares("when", compaction)),
    ...section("Models", shares("model", models)),
    ...section("Never came up", report.never_applied),
    ...section("Failing tools", tools.length > 0 ? [table(["tool", "failed", "calls"], tools)] : []),
    ...section(
      "Unused skills",
      (isAlone ? [] : unused_skills).map(
        ({ name, tokens }) => `${name} (${counted(tokens, "token")} in every session)`,
      ),
    ),
    ...section(
      "Dismissed",
      dismissals.map((each) => `${subjectOf(each)}: ${squeeze(each.reason)} (${each.left_out} left out)`),
    ),
  ];
}

function nextSteps({ rules }: Report, page: string | undefined): string[] {
  const worst = rules.find((rule) => rule.moments.length > 0 && lacksGuard(rule));
  const lines = [
    worst && paint("dim", `\`session-audit guard ${worst.id} --backtest\` shows what a guard would have stopped.`),
    page
      ? `Wrote ${page}`
      : rules.some(({ moments }) => moments.length > 0) &&
        paint("dim", "--html writes a page with each moment in its turns."),
  ].filter((line) => typeof line === "string");
  return lines.length > 0 ? ["", ...lines] : [];
}

export function asTable(report: Report & { page?: string }): string {
  const where = subjectOfReport(report);
  const title = `${where}: ${extent(report)}, ${figure(report.call_count)} calls checked`;
  const found =
    report.session_count === 0
      ? [
          `No session was found for ${where}${report.since ? ` since ${report.since}` : ""}${report.until ? ` until ${report.until}` : ""}.`,
        ]
      : [paint("bold", title), paint("dim", rulesSource(report)), ...body(report)];
  return [...found, ...section("Not covered", report.not_covered), ...nextSteps(report, report.page)].join("\n");
}
