import { loadConfig } from "../config/load.ts";
import { jsonSchemaOf, parseAnswerText } from "../headless/answer-text.ts";
import { launchAgent } from "../headless/launch.ts";
import { UserError } from "../platform/errors.ts";
import { compileAnswerSchema, looseAnswerSchema } from "./answer-format.ts";
import { applyAnswer } from "./apply.ts";
import { writeCompileBrief } from "./brief.ts";
import { type Job, planJob } from "./job.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";

const MAX_CALLS = 20;
const TIMEOUT_MS = 20 * 60_000;
const SYSTEM_PROMPT = `You turn a project's rules for its coding agent into checks. You only read and answer. Do as the brief says. You may open the project's documents and scripts; you are stopped after ${MAX_CALLS} tool calls.`;

export interface HeadlessCompile {
  transcripts: string[];
  maxCostUsd: number;
  tell(progress: string): void;
}

/** Has the model read what is due, then review the hits. Where only the review fails, the rest is kept. */
export async function compileHeadless(
  first: Job,
  { transcripts, maxCostUsd, tell }: HeadlessCompile,
): Promise<Outcome> {
  const { root } = first;
  const { analyzer } = loadConfig(root).config;
  const refused: string[] = [];
  let job = first;
  let spent: number | undefined;
  for (const stage of ["read", "review"] as const) {
    if (job.stage !== stage) continue;
    tell(
      stage === "read"
        ? "A model is reading your rules. This takes a few minutes"
        : "It is reviewing what its checks found",
    );
    const run = await launchAgent({
      profile: analyzer,
      systemPrompt: SYSTEM_PROMPT,
      prompt: writeCompileBrief(job, transcripts),
      readable: [root],
      project: root,
      glob: true,
      schema: jsonSchemaOf(compileAnswerSchema),
      maxCalls: MAX_CALLS,
      maxCostUsd: Math.max(maxCostUsd - (spent ?? 0), 0.01),
      timeoutMs: TIMEOUT_MS,
    });
    if (run.costUsd !== undefined) spent = (spent ?? 0) + run.costUsd;
    const parsed =
      run.status === "completed"
        ? parseAnswerText(looseAnswerSchema, run.answer)
        : { problem: run.reason ?? run.status };
    if ("problem" in parsed) {
      const hint =
        run.status === "over-budget" ? "--max-cost raises the limit" : "--brief and --answer work with any model";
      if (job === first) throw new UserError(`The model gave no usable answer: ${parsed.problem}`, hint);
      tell(`The review failed: ${parsed.problem}. Run compile again to finish it`);
      break;
    }
    refused.push(...applyAnswer(job, parsed.answer, transcripts));
    job = planJob({ cwd: root });
    if ((spent ?? 0) >= maxCostUsd) break;
  }
  return { ...outcomeOf(job, transcripts, refused), cost_usd: spent };
}
