// A fresh, read-only agent with no ambient instructions, hooks or MCP servers, bounded by code.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Config } from "../config/schema.ts";
import { errorMessage, fileFault } from "../platform/errors.ts";
import { privateTempFolder } from "../platform/folders.ts";
import { realPath } from "../platform/project.ts";
import { redact } from "../platform/redact.ts";
import { clip, squeeze } from "../platform/text.ts";
import type { RunEvent } from "../session/events.ts";
import { readSession } from "../session/read.ts";
import { claude } from "./claude.ts";
import { existingPath } from "./gate.ts";
import type { Setup } from "./harness.ts";
import { pi } from "./pi.ts";
import { supervise } from "./supervise.ts";

export interface LaunchRequest extends Pick<Setup, "glob" | "schema" | "maxCostUsd"> {
  profile: Config["analyzer"];
  systemPrompt: string;
  /** Name files in it by their absolute paths: the agent works in an empty folder. */
  prompt: string;
  /** The files and folders that it may read and search. */
  readable: string[];
  maxCalls: number;
  /** The folder whose settings may name a login or gateway. Default: the working folder. */
  project?: string;
  timeoutMs?: number;
}

export interface LaunchResult {
  status: "completed" | "failed" | "over-budget" | "timed-out";
  /** Its last message, or its answer to the schema as JSON; empty unless it completed. Pi is only asked to fit it. */
  answer: string;
  /** Its tool calls, refused ones too, up to the limit. */
  calls: number;
  costUsd?: number;
  /** Why it did not complete. */
  reason?: string;
}

const HARNESSES = { claude, pi };
const TIMEOUT_MS = 10 * 60_000;

function unanswered(status: LaunchResult["status"], reason: string, calls: number): LaunchResult {
  return { status, answer: "", calls, reason: clip(squeeze(redact(reason)), 400) };
}

function endingIn(lines: string[], format: string, folder: string): RunEvent | undefined {
  if (lines.length === 0) return undefined;
  const path = join(folder, "output.jsonl");
  writeFileSync(path, lines.join("\n"));
  let ending: RunEvent | undefined;
  readSession(
    path,
    (event) => {
      if (event.type === "run" && event.status !== "warning") ending = event;
    },
    { format },
  );
  return ending;
}

async function launchIn(cwd: string, request: LaunchRequest): Promise<LaunchResult> {
  const { profile, maxCalls, maxCostUsd, timeoutMs = TIMEOUT_MS } = request;
  const harness = HARNESSES[profile.harness];
  const program = profile.program?.replace(/^~(?=[\\/])/, homedir) ?? profile.harness;
  const systemPromptFile = join(cwd, "system-prompt.md");
  writeFileSync(systemPromptFile, request.systemPrompt);
  for (const [name, text] of Object.entries(harness.files(realPath(request.project ?? "."))))
    writeFileSync(join(cwd, name), text);
  const bounds = { readable: request.readable.flatMap((path) => existingPath(path) ?? []), maxCalls };
  const job = { ...request, harness, program, model: profile.model, systemPromptFile, bounds, cwd, timeoutMs };
  const { lines, stderr, calls, stopped, spentUsd, structured, startError } = await supervise(job);
  if (startError) {
    const nextStep = "Install it, or set analyzer.program in your own config";
    return unanswered("failed", `cannot start ${program}: ${fileFault(startError)}. ${nextStep}`, 0);
  }
  const ending = endingIn(lines, harness.format, cwd);
  const costUsd = spentUsd ?? ending?.costUsd;
  const ended = (status: LaunchResult["status"], reason: string): LaunchResult => ({
    ...unanswered(status, reason, calls),
    costUsd,
  });
  if (stopped === "calls") return ended("over-budget", `it was stopped when it tried more than ${maxCalls} tool calls`);
  if (stopped === "cost") return ended("over-budget", `it was stopped when it had cost more than $${maxCostUsd}`);
  if (stopped === "time") return ended("timed-out", `it was stopped after ${timeoutMs / 1000} s`);
  const answer = structured === undefined ? (ending?.message ?? "") : JSON.stringify(structured);
  if (ending?.status === "completed" && answer.trim()) return { status: "completed", answer, calls, costUsd };
  return ended("failed", `${program} gave no answer. ${ending?.message ?? ""} ${stderr}`);
}

/** Never throws: whatever goes wrong is in `status` and `reason`. */
export async function launchAgent(request: LaunchRequest): Promise<LaunchResult> {
  try {
    const folder = mkdtempSync(join(privateTempFolder("agents"), "agent-"));
    return await launchIn(folder, request).finally(() => rmSync(folder, { recursive: true, force: true }));
  } catch (error) {
    return unanswered("failed", errorMessage(error), 0);
  }
}
