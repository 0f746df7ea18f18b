import type { Audit } from "../findings/audit.ts";
import { jsonSchemaOf, parseAnswerText } from "../headless/answer-text.ts";
import { launchAgent } from "../headless/launch.ts";
import { sessionFolder } from "../session/claude/subagent-files.ts";
import { keepVerdicts, withAnswer } from "./answer.ts";
import { type Answer, answerSchema } from "./answer-format.ts";
import { type BriefPart, writeParts } from "./brief.ts";

const MAX_CALLS = 30;
const ATTEMPTS = 2;
const SYSTEM_PROMPT = `You are an independent auditor of another coding agent's session. You only read and report. Do as the brief says. Where it cuts something that decides a case, read that line of the transcript; you are stopped after ${MAX_CALLS} tool calls. Reply with the JSON object that the brief describes, and nothing else.`;

/** What a session's audit may cost, and has. Its parts share it. */
interface Purse {
  limit: number;
  spent?: number;
}

async function ask(
  { config: { analyzer }, coded: { session } }: Audit,
  { brief }: BriefPart,
  purse: Purse,
): Promise<{ answer: Answer } | { problem: string }> {
  const profile = { ...analyzer, model: analyzer.model ?? (analyzer.harness === "claude" ? "sonnet" : undefined) };
  let problem = "";
  for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
    const left = purse.limit - (purse.spent ?? 0);
    if (left <= 0) return { problem: `it has used the $${purse.limit.toFixed(2)} that it may cost` };
    const { status, answer, reason, costUsd } = await launchAgent({
      profile,
      systemPrompt: SYSTEM_PROMPT,
      prompt: problem ? `${brief}\nAn earlier answer was malformed: ${problem}.` : brief,
      project: session.cwd,
      readable: [session.transcript, sessionFolder(session.transcript)],
      schema: jsonSchemaOf(answerSchema),
      maxCalls: MAX_CALLS,
      maxCostUsd: left,
    });
    if (costUsd !== undefined) purse.spent = (purse.spent ?? 0) + costUsd;
    if (status !== "completed") return { problem: reason ?? status };
    const parsed = parseAnswerText(answerSchema, answer);
    if ("answer" in parsed) return parsed;
    problem = parsed.problem;
  }
  return { problem };
}

/**
 * Has the auditor judge what it has not yet, outside the host. Each part is kept as it is answered, so a later run goes
 * on from there. Where the auditor fails, the checks' findings stand and a warning says why.
 */
export async function runAuditor(start: Audit, maxCostUsd: number = start.config.auditor.max_cost): Promise<Audit> {
  const purse: Purse = { limit: maxCostUsd };
  let audit = start;
  let problem: string | undefined;
  for (const part of writeParts(start)) {
    const asked = await ask(audit, part, purse);
    if ("problem" in asked) {
      problem = asked.problem;
      break;
    }
    audit = withAnswer(audit, asked.answer, [part]);
    await keepVerdicts(audit);
  }
  const { coverage, warnings } = audit.result;
  const result = {
    ...audit.result,
    coverage: { ...coverage, auditor: problem ? "failed" : "ran", cost_usd: purse.spent } as const,
    warnings: problem ? [...warnings, `The auditor failed: ${problem}`] : warnings,
  };
  return { ...audit, result };
}
