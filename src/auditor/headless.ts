import type { Audit } from "../findings/audit.ts";
import type { AuditResult } from "../findings/result.ts";
import { launchAgent } from "../headless/launch.ts";
import { sessionFolder } from "../session/claude/subagent-files.ts";
import { mergeAnswer } from "./answer.ts";
import { writeBrief } from "./brief.ts";

const MAX_CALLS = 30;
const ATTEMPTS = 2;
const SYSTEM_PROMPT = `You are an independent auditor of another coding agent's session. You only read and report. Do as the brief says. Where it cuts something that decides a case, read that line of the transcript; you are stopped after ${MAX_CALLS} tool calls. Reply with the JSON object that the brief describes, and nothing else.`;

/** The second layer outside the host. Where the auditor fails, the checks' findings stand and a warning says why. */
export async function runAuditor(audit: Audit): Promise<AuditResult> {
  const { result, config } = audit;
  const { transcript } = result.session;
  const profile = {
    ...config.analyzer,
    model: config.analyzer.model ?? (config.analyzer.harness === "claude" ? "sonnet" : undefined),
  };
  const brief = writeBrief(audit);
  let problem: string | undefined;
  for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
    const prompt = problem ? `${brief}\nAn earlier answer was malformed: ${problem}.` : brief;
    const readable = [transcript, sessionFolder(transcript)];
    const { status, answer, reason } = await launchAgent({
      profile,
      systemPrompt: SYSTEM_PROMPT,
      prompt,
      readable,
      project: result.session.cwd,
      maxCalls: MAX_CALLS,
    });
    const merged = status === "completed" ? mergeAnswer(audit, answer) : { problem: reason ?? status };
    if ("result" in merged) return merged.result;
    problem = merged.problem;
    if (status !== "completed") break;
  }
  return {
    ...result,
    coverage: { ...result.coverage, auditor: "failed" },
    warnings: [...result.warnings, `The auditor failed: ${problem}`],
  };
}
