import { clip, counted, squeeze } from "../../../platform/text.ts";
import { sharesOverTime } from "../../../report/breakdown.ts";
import type { Counts, Report, RuleReport } from "../../../report/report.ts";
import { extent, figure, outOf, placeOf, rulesSource, share, subjectOf, TRENDS } from "../../../report/wording.ts";
import { paint, table } from "../../output.ts";

const BARS = "▁▂▃▄▅▆▇█";
const SPARK_PERIODS = 12;
const SHOWN = 5;

/** The share that was broken in each period. A dot is a period with no break. */
function sparkline(periods: Counts[]): string {
  const shares = periods.slice(-SPARK_PERIODS).map(({ applied, broken }) => broken / (applied || 1));
  const highest = Math.max(...shares);
  return shares.map((each) => BARS[Math.ceil((each / highest) * BARS.length) - 1] ?? "·").join("");
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ["", paint("bold", title), ...lines.map((line) => line.replace(/^/gm, "  "))] : [];
}

function rulesTable(rules: RuleReport[], { period }: Report): string {
  const rows = rules.map(({ id, applied, broken, by_period, trend }) => [
    id,
    applied,
    broken,
    share({ applied, broken }).padStart(5),
    broken > 0
      ? `${sparkline(sharesOverTime(by_period).periods)} ${paint(trend === "rising" ? "red" : "dim", TRENDS[trend])}`
      : "",
  ]);
  return table(["rule", "applied", "broken", "share", `trend by ${period}`], rows);
}

function latest({ id, text, moments: [moment] }: RuleReport): string[] {
  if (!moment) return [];
  return [
    `${paint("red", id)}  ${clip(squeeze(text), 100)}`,
    `  ${moment.time?.slice(0, 10) ?? moment.moment}  ${clip(squeeze(moment.quote ?? moment.description), 100)}`,
    paint("dim", `  ${moment.pruned ? "the transcript is gone" : placeOf(moment)}  (${moment.key})`),
  ];
}

function shares(title: string, rows: [string, Counts][]): string[] {
  const cells = rows.map(([name, counts]) => [name, share(counts), outOf(counts)]);
  return cells.length > 1 ? [table([title, "broken", ""], cells)] : [];
}

function body(report: Report): string[] {
  const { rules, total, failing_tools, unused_skills, dismissals } = report;
  const applied = rules.filter((rule) => rule.applied > 0);
  const compaction = Object.entries(total.by_compaction).filter(([, counts]) => counts.applied > 0);
  const models = total.by_model.map((counts): [string, Counts] => [counts.model, counts]);
  const tools = failing_tools.slice(0, SHOWN).map(({ tool, failed, calls }) => [tool, failed, calls]);
  const none = rules.length > 0 ? "No rule applied." : "No rule that code can check was found. Try --preset all.";
  return [
    "",
    applied.length > 0 ? rulesTable(applied, report) : none,
    ...section("Latest moments", rules.slice(0, SHOWN).flatMap(latest)),
    ...section("Compaction", shares("when", compaction)),
    ...section("Models", shares("model", models)),
    ...section("Never applied", report.never_applied),
    ...section("Failing tools", tools.length > 0 ? [table(["tool", "failed", "calls"], tools)] : []),
    ...section(
      "Unused skills",
      unused_skills.map(({ name, tokens }) => `${name} (${counted(tokens, "token")} in every session)`),
    ),
    ...section(
      "Dismissed",
      dismissals.map((each) => `${subjectOf(each)}: ${squeeze(each.reason)} (${each.left_out} left out)`),
    ),
  ];
}

function nextSteps({ rules, total }: Report, page: string | undefined): string[] {
  const worst = rules.find(({ broken, guardable }) => broken > 0 && guardable);
  const lines = [
    worst && paint("dim", `\`session-audit guard ${worst.id} --backtest\` shows what a guard would have stopped.`),
    page ? `Wrote ${page}` : total.broken > 0 && paint("dim", "--html writes a page with each moment in its turns."),
  ].filter((line) => typeof line === "string");
  return lines.length > 0 ? ["", ...lines] : [];
}

export function asTable(report: Report & { page?: string }): string {
  const where = report.project ?? "all projects";
  const title = `${where}: ${extent(report)}, ${figure(report.call_count)} calls checked`;
  const found =
    report.session_count === 0
      ? [`No session was found for ${where}${report.since ? ` since ${report.since}` : ""}.`]
      : [paint("bold", title), paint("dim", rulesSource(report)), ...body(report)];
  return [...found, ...section("Not covered", report.not_covered), ...nextSteps(report, report.page)].join("\n");
}
