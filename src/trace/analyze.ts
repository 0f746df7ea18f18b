import * as z from "zod/mini";
import { type LaunchRequest, type LaunchResult, launchAgent } from "../headless/launch.ts";
import { parseJson } from "../platform/json.ts";
import { analyzerPrompt, MAX_CALLS, MAX_QUESTIONS, SYSTEM_PROMPT } from "./analyzer-brief.ts";
import { ownedFile } from "./boundary.ts";
import { excerpt } from "./causes.ts";
import { ownedFiles } from "./manifest.ts";
import type { ScanReport } from "./report.ts";
import { type Run, saveEvidence } from "./run.ts";
import { SCAN_FILE } from "./scan.ts";

const ANALYSIS_FILE = "trace-analysis.json";
const MAX_ANSWER_CHARS = 4000;

const questionSchema = z.object({
  question: z.string(),
  answer: z.string(),
  evidence: z.catch(z.array(z.object({ attempt: z.coerce.string(), line: z.coerce.number() })), []),
  fix: z.catch(z.string(), ""),
});
const answerSchema = z.object({ questions: z.array(questionSchema) });

export interface Analysis {
  v: 1;
  status: LaunchResult["status"] | "skipped";
  reason?: string;
  harness: string;
  model?: string;
  tool_call_count: number;
  cost_usd?: number;
  questions: z.output<typeof questionSchema>[];
  /** Those past the limit. */
  dropped_question_count: number;
}

function readAnswer(answer: string, run: Run): Partial<Analysis> {
  const { data } = answerSchema.safeParse(parseJson(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1)));
  if (!data)
    return {
      status: "failed",
      reason: `its answer is not the JSON that was asked for: ${excerpt(answer, MAX_ANSWER_CHARS)}`,
    };
  const questions = data.questions.slice(0, MAX_QUESTIONS).map(({ question, answer: found, evidence, fix }) => ({
    question: excerpt(question, MAX_ANSWER_CHARS),
    answer: excerpt(found, MAX_ANSWER_CHARS),
    evidence: evidence.filter(({ attempt }) => run.attempts.some(({ id }) => id === attempt)),
    fix: excerpt(fix, MAX_ANSWER_CHARS),
  }));
  return { questions, dropped_question_count: data.questions.length - questions.length };
}

async function consult(run: Run, scan: ScanReport, profile: LaunchRequest["profile"]): Promise<Partial<Analysis>> {
  if (scan.coverage === "none") return { reason: "no attempt could be scanned" };
  if (!scan.failure_count && !scan.failed_run_count) return { reason: "the scan found no failure" };
  const saved = ownedFiles(run.folder ? [ownedFile(run.folder, SCAN_FILE)] : []);
  const readable = [
    ...saved,
    ...run.attempts.flatMap(({ file, companions }) => [...ownedFiles([file]), ...companions]),
  ];
  const prompt = analyzerPrompt(run, scan, saved[0]);
  const { status, reason, answer, calls, costUsd } = await launchAgent({
    profile,
    systemPrompt: SYSTEM_PROMPT,
    prompt,
    readable,
    maxCalls: MAX_CALLS,
  });
  return {
    status,
    reason,
    tool_call_count: calls,
    cost_usd: costUsd,
    ...(status === "completed" && readAnswer(answer, run)),
  };
}

/** Has a fresh agent follow up a scan's failures. However that goes, it changes only the analysis. */
export async function analyzeRun(
  run: Run,
  scan: ScanReport,
  profile: LaunchRequest["profile"],
  warn: (text: string) => void,
): Promise<Analysis> {
  const analysis: Analysis = {
    v: 1,
    status: "skipped",
    harness: profile.harness,
    model: profile.model,
    tool_call_count: 0,
    questions: [],
    dropped_question_count: 0,
    ...(await consult(run, scan, profile)),
  };
  saveEvidence(run, ANALYSIS_FILE, analysis, warn);
  return analysis;
}
