import { existsSync } from "node:fs";
import type { Command } from "commander";
import { namedSession } from "../../close/subject.ts";
import { errorMessage } from "../../platform/errors.ts";
import { type Analysis, analyzeRun } from "../../trace/analyze.ts";
import { recordWorker } from "../../trace/record.ts";
import type { ScanReport } from "../../trace/report.ts";
import { openRun, type Run } from "../../trace/run.ts";
import { scanRun } from "../../trace/scan.ts";
import { configFor } from "../config.ts";
import { defineCommand, defineGroup } from "../define.ts";
import { printJson, respond, warn } from "../output.ts";
import { renderAnalysis, renderScan } from "./trace/render.ts";

interface Options {
  json?: boolean;
  dir?: string;
  analyze?: boolean;
}

/** A word that is no path may name a session of Claude Code. */
function namedRun(words: string[]): Run {
  const pathOf = (word: string): string =>
    existsSync(word)
      ? word
      : (namedSession(word, process.cwd(), process.env.CLAUDE_CODE_SESSION_ID)?.transcript ?? word);
  return openRun(words.map(pathOf));
}

async function analyze(run: Run, scan: ScanReport): Promise<Analysis> {
  return analyzeRun(run, scan, configFor(process.cwd()).analyzer, warn);
}

/** Standard output is the worker's, so the report goes to standard error unless JSON was asked for. */
async function auditRecording(folder: string, options: Options): Promise<void> {
  const run = openRun([folder]);
  const scan = scanRun(run, warn);
  if (!options.json) warn(`${renderScan(scan)}\n\nRecorded in ${folder}`);
  const analysis = options.analyze
    ? await analyze(run, scan).catch((error) => warn(`Analysis failed: ${errorMessage(error)}`))
    : undefined;
  if (options.json) printJson({ ...scan, folder, analysis });
  else if (analysis) warn(renderAnalysis(analysis));
}

async function runAndAudit(command: string[], options: Options): Promise<void> {
  const { code, signal, fault, folder } = await recordWorker(command, options.dir, new Date(), warn);
  if (fault) warn(fault);
  // Whoever stopped the worker is not waiting for a model.
  const asked = { ...options, analyze: options.analyze && !signal };
  if (folder) await auditRecording(folder, asked).catch((error) => warn(`The audit failed: ${errorMessage(error)}`));
  process.on("exit", () => {
    process.exitCode = code;
    if (signal && signal !== "SIGUSR1") process.kill(process.pid, signal);
  });
}

export function register(program: Command): void {
  const trace = defineGroup(program, {
    usage: "trace",
    summary: "Find every failed tool call of a headless run",
    example: "trace scan stdout.log",
  });
  defineCommand(trace, {
    usage: "scan <paths...>",
    summary: "List the failed and refused calls in a run folder, trace files or a session (its id or `last`)",
    example: "trace scan stdout.log",
    exits: "0 whatever it finds",
  }).action((paths: string[], options: Options) => respond(options, scanRun(namedRun(paths), warn), renderScan));
  defineCommand(trace, {
    usage: "analyze <paths...>",
    summary: "Scan, then have a read-only agent follow up the failures (calls a model)",
    example: "trace analyze runs/nightly",
    exits: "0 analysed, or nothing to analyse; 1 the analyser failed",
  }).action(async (paths: string[], options: Options) => {
    const run = namedRun(paths);
    const scan = scanRun(run, warn);
    const analysis = await analyze(run, scan);
    respond(options, { ...scan, analysis }, () => `${renderScan(scan)}\n\n${renderAnalysis(analysis)}`);
    if (analysis.status !== "completed" && analysis.status !== "skipped") process.exitCode = 1;
  });
  defineCommand(trace, {
    usage: "run <command...>",
    summary: "Run a headless worker, record it as an attempt, and scan it",
    example: 'trace run --dir runs/nightly -- claude -p "Fix the build" --output-format stream-json --verbose',
    exits: "the worker's own",
  })
    .option("--dir <folder>", "the run folder to add the attempt to (default: a new one in the state folder)")
    .option("--analyze", "analyse the failures too (calls a model)")
    .passThroughOptions()
    .action(runAndAudit);
}
