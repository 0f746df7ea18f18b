import { resolve } from "node:path";
import type { Command } from "commander";
import { noteShown } from "../../findings/shown.ts";
import { UserError } from "../../platform/errors.ts";
import { isFolder } from "../../platform/files.ts";
import { buildReport } from "../../report/build.ts";
import { sinceDay } from "../../report/calendar.ts";
import { pagePath, writePage } from "../../report/page/write.ts";
import { type RuleOptions, ruleFlags, withRuleOptions } from "../audit-options.ts";
import { defineCommand, workingFolder } from "../define.ts";
import { respond, warn } from "../output.ts";
import { showProgress } from "../progress.ts";
import { asTable } from "./report/table.ts";

interface ReportOptions extends RuleOptions {
  all?: boolean;
  since?: string;
  transcripts?: string;
  html?: string | true;
}

const DEFAULT_PAGE = "session-audit-report.html";
const LATEST_MOMENTS = 10;

async function report(options: ReportOptions): Promise<void> {
  const { all, transcripts, html } = options;
  const cwd = workingFolder(options);
  if (transcripts !== undefined && !isFolder(transcripts))
    throw new UserError(`${resolve(transcripts)} is not a folder`, "Give --transcripts a folder of transcripts");
  const page = html === undefined ? undefined : pagePath(html === true ? DEFAULT_PAGE : html);
  const result = await buildReport({
    ...ruleFlags(options),
    cwd,
    all,
    transcripts,
    rulesOf: all && options.cwd !== undefined ? cwd : undefined,
    since: options.since === undefined ? undefined : sinceDay(options.since, Date.now()),
    progress: showProgress("Reading sessions"),
  });
  for (const warning of result.warnings) warn(warning);
  noteShown(result.rules.flatMap(({ moments }) => moments.map(({ key }) => key)));
  const rules = result.rules.map((rule) => ({ ...rule, moments: rule.moments.slice(0, LATEST_MOMENTS) }));
  if (page) {
    const { pageOf } = await import("../../report/page/page.ts");
    writePage(page, pageOf(result, showProgress("Reading the turns around each moment")));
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
  withRuleOptions(command)
    .option("--all", "every project, not only this one")
    .option("--since <day>", "only from this day on, in UTC: 2026-03-01, or 30d, 8w, 6m")
    .option("--transcripts <dir>", "read this folder in place of Claude Code's own")
    .option("--html [file]", `also write one self-contained page (default: ${DEFAULT_PAGE})`)
    .action(report);
}
