import { type Command, Option } from "commander";
import { noteShown } from "../../findings/shown.ts";
import { UserError } from "../../platform/errors.ts";
import { keepResults } from "../../platform/kept-results.ts";
import { counted } from "../../platform/text.ts";
import { buildReport, type ReportRequest } from "../../report/build.ts";
import { dayNamed } from "../../report/calendar.ts";
import type { Markup } from "../../report/page/markup.ts";
import { pagePath, writePage } from "../../report/page/write.ts";
import type { Report } from "../../report/report.ts";
import type { Selection } from "../../report/rule-counts.ts";
import { type Exported, exportCounts } from "../../report/team/export.ts";
import { mergeExports } from "../../report/team/merge.ts";
import { type RuleOptions, ruleFlags, withRuleOptions } from "../audit-options.ts";
import { defineCommand, transcriptsOption, workingFolder } from "../define.ts";
import { respond, warn } from "../output.ts";
import { showProgress } from "../progress.ts";
import { asTable, section } from "./report/table.ts";

interface ReportOptions extends RuleOptions, Selection {
  all?: boolean;
  transcripts?: string;
  html?: string | true;
  export?: string;
  name?: string;
  from?: string[];
}

const DEFAULT_PAGE = "session-audit-report.html";
const LATEST_MOMENTS = 10;

function selectionOf(options: ReportOptions): Selection {
  const since = options.since === undefined ? undefined : dayNamed("--since", options.since, Date.now());
  const until = options.until === undefined ? undefined : dayNamed("--until", options.until, Date.now());
  if (since && until && until < since) throw new UserError(`--until ${until} is before --since ${since}`);
  return { since, until, rule: options.rule };
}

function requestOf(options: ReportOptions): ReportRequest {
  const [all, transcripts] = [options.all, transcriptsOption(options)];
  const cwd = workingFolder(options);
  const rulesOf = all && options.cwd !== undefined ? cwd : undefined;
  const progress = showProgress("Reading sessions");
  return { ...ruleFlags(options), ...selectionOf(options), cwd, all, transcripts, rulesOf, progress };
}

function exportedText({ export: path, session_count, rules, not_covered }: Exported): string {
  return [
    `Wrote ${path}: counts for ${counted(rules.length, "rule")} in ${counted(session_count, "session")}.`,
    "It holds the project's rules, and none of your own or of what was said or run.",
    ...section("Not covered", not_covered),
  ].join("\n");
}

/** Advice is for one whole project, under its own rules. A fault in its files costs the page only this section. */
async function adviceOn(result: Report, options: ReportOptions): Promise<Markup | undefined> {
  if (options.all || options.rule !== undefined || options.rules || result.session_count === 0) return undefined;
  const [{ adviceSection }, { localGrounds, teamGrounds }] = await Promise.all([
    import("../../advise/page.ts"),
    import("../../advise/grounds.ts"),
  ]);
  try {
    return adviceSection(
      options.from ? teamGrounds(result, workingFolder(options)) : await localGrounds(requestOf(options)),
    );
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warn(`${error.message}. The page has no advice`);
    return undefined;
  }
}

async function report(options: ReportOptions): Promise<void> {
  const { html, from, name } = options;
  keepResults();
  if (options.export !== undefined) {
    const exported = await exportCounts(options.export, { ...requestOf(options), name });
    for (const warning of exported.warnings) warn(warning);
    return respond(options, exported, exportedText);
  }
  if (name !== undefined) throw new UserError("--name names an export", "Add --export FILE");
  const page = html === undefined ? undefined : pagePath(html === true ? DEFAULT_PAGE : html);
  const result = from
    ? mergeExports(from, selectionOf(options), showProgress("Reading exports"))
    : await buildReport(requestOf(options));
  for (const warning of result.warnings) warn(warning);
  noteShown(result.rules.flatMap(({ moments }) => moments.map(({ key }) => key)));
  const rules = result.rules.map((rule) => ({ ...rule, moments: rule.moments.slice(0, LATEST_MOMENTS) }));
  if (page) {
    const { pageOf } = await import("../../report/page/page.ts");
    writePage(
      page,
      pageOf(result, showProgress("Reading the turns around each moment"), await adviceOn(result, options)),
    );
  }
  respond(options, { ...result, rules, page }, asTable);
}

export function register(program: Command): void {
  const command = defineCommand(program, {
    usage: "report",
    summary: "Show which rules past sessions broke, how often and when",
    example: "report --since 90d --html",
    exits: "0 whatever it finds",
  });
  const local = ["all", "transcripts", "rules", "preset", "enable", "export"];
  withRuleOptions(command)
    .option("--all", "every project, not only this one")
    .option("--since <day>", "only from this day on, in UTC: 2026-03-01, or 30d, 8w, 6m")
    .option("--until <day>", "only up to and including this day")
    .option("--rule <id>", "only this rule, with each of its wordings")
    .option("--transcripts <dir>", "read this folder in place of Claude Code's own")
    .option("--html [file]", `also write one self-contained page (default: ${DEFAULT_PAGE})`)
    .addOption(new Option("--export <file>", "write counts alone, for a team's report").conflicts(["html", "rule"]))
    .option("--name <name>", "whose export it is (default: nobody's)")
    .addOption(new Option("--from <file...>", "report on these exports, or folders of them").conflicts(local))
    .action(report);
}
