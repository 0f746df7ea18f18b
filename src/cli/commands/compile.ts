import { type Command, Option } from "commander";
import { looseAnswerSchema } from "../../compile/answer-format.ts";
import { applyAnswer } from "../../compile/apply.ts";
import { writeCompileBrief } from "../../compile/brief.ts";
import { compileHeadless } from "../../compile/headless.ts";
import { pastSessions } from "../../compile/history.ts";
import { dueReasons, type Job, planJob, requireSources } from "../../compile/job.ts";
import { type Outcome, outcomeOf, outcomeText } from "../../compile/outcome.ts";
import { parseAnswerText } from "../../headless/answer-text.ts";
import { UserError } from "../../platform/errors.ts";
import { readNamedText } from "../../platform/files.ts";
import { estimateTokens } from "../../platform/text.ts";
import { defineCommand, dollars, repeated, workingFolder } from "../define.ts";
import { respond, warn } from "../output.ts";

const DEFAULT_MAX_COST_USD = 5;
const UP_TO_DATE = "Nothing to compile: the checks are up to date";

interface CompileOptions {
  cwd?: string;
  brief?: boolean;
  answer?: string;
  check?: boolean;
  again?: string[];
  transcripts?: string;
  maxCost: number;
  json?: boolean;
}

function checkFreshness(job: Job, options: CompileOptions): void {
  const reasons = dueReasons(job, "project");
  const status = reasons.length === 0 ? "fresh" : job.checks.project ? "stale" : "missing";
  process.exitCode = status === "fresh" ? 0 : 1;
  respond(options, { status, reasons }, () =>
    status === "fresh" ? UP_TO_DATE : [`checks.yml is ${status}. Run session-audit compile`, ...reasons].join("\n  "),
  );
}

function printBrief(job: Job, transcripts: string[], options: CompileOptions): void {
  const brief = job.stage === "done" ? "" : writeCompileBrief(job, transcripts);
  if (brief || options.json)
    respond(options, { stage: job.stage, brief, tokens: estimateTokens(brief) }, () => brief.trimEnd());
  else warn(UP_TO_DATE);
}

function takeAnswer(job: Job, transcripts: string[], path: string): Outcome {
  const parsed = parseAnswerText(looseAnswerSchema, readNamedText(path));
  if ("problem" in parsed)
    throw new UserError(
      `${path} is not a compile's answer: ${parsed.problem}`,
      "`session-audit compile --brief` shows the form",
    );
  if (job.stage === "done") warn(`${UP_TO_DATE}, so ${path} was not used. --again all compiles everything anew`);
  const refused = job.stage === "done" ? [] : applyAnswer(job, parsed.answer, transcripts);
  return outcomeOf(planJob({ cwd: job.root }), transcripts, refused);
}

async function compile(options: CompileOptions): Promise<void> {
  const job = planJob({ cwd: workingFolder(options), again: options.again });
  for (const warning of job.warnings) warn(warning);
  if (options.check) return checkFreshness(job, options);
  requireSources(job);
  const transcripts = pastSessions(job.root, options.transcripts);
  if (options.brief) return printBrief(job, transcripts, options);
  if (job.stage === "done" && !options.answer) warn(UP_TO_DATE);
  const outcome = options.answer
    ? takeAnswer(job, transcripts, options.answer)
    : await compileHeadless(job, { transcripts, maxCostUsd: options.maxCost, tell: warn });
  const next =
    "Some checks failed, or hit in past sessions and so only raise questions for now. `compile --brief` prints their review, and `compile --answer` takes the reply.";
  respond(options, outcome, () =>
    [outcomeText(outcome), ...(outcome.review_due && options.answer ? [next] : [])].join("\n"),
  );
}

export function register(program: Command): void {
  defineCommand(program, {
    usage: "compile",
    summary: "Have a model turn your instruction files into checks that code runs",
    example: "compile",
    exits: "0 done; 1 with --check, where checks.yml is missing or stale",
  })
    .option("--cwd <dir>", "the project")
    .addOption(new Option("--brief", "print what the model is given, and call none").conflicts("answer"))
    .option("--answer <file>", "take a model's reply to that brief")
    .addOption(
      new Option("--check", "only say whether the project's checks are up to date").conflicts([
        "brief",
        "answer",
        "again",
      ]),
    )
    .option("--again <id>", "compile this check's passage although it has not changed, or `all` (repeatable)", repeated)
    .option("--transcripts <dir>", "try the checks on these sessions, in place of the project's own")
    .option("--max-cost <usd>", "stop the model at this cost", dollars, DEFAULT_MAX_COST_USD)
    .action(compile);
}
