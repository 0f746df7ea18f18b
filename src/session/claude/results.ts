import { asArray, asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Result } from "../endings.ts";
import type { Call, PromptEvent } from "../events.ts";
import { textOf } from "./content.ts";

type Words = Omit<PromptEvent, "at">;

const DENIED =
  /^(?:<tool_use_error>)?(?:Error: )?(?:The user doesn't want to|Permission (?:to use|to [\s\S]{1,2000} has been denied|for this|prompt|denied by)|File is in a directory that is denied|Claude requested permissions?|PreToolUse:|Hook PreToolUse|BLOCKED|Blocked|User (?:rejected|denied)|This (?:Bash )?command (?:requires|contains|uses|changes)|\[Request interrupted by user for tool use\]\s*$)/;

/** Since 2.1 a command that ran and failed always says so first; before, a failure was its bare output. */
function namesExitCodes(hostVersion: string | undefined): boolean {
  return hostVersion !== undefined && !/^(?:[01]\.|2\.0\.)/.test(hostVersion);
}

function errorOutcome(output: string, record: JsonObject, call: Call, hostVersion?: string): Result["outcome"] {
  if (record.toolDenialKind !== undefined || DENIED.test(output)) return "denied";
  if (output.startsWith("<tool_use_error>")) return "invalid";
  const ran = /^(?:Error: )?(?:Exit code|Command (?:timed out|failed|was))|^\[Request interrupted/.test(output);
  // A hook that blocks a command may say anything.
  return (call.action.type === "shell" || call.tool === "Bash") && !ran && namesExitCodes(hostVersion)
    ? "denied"
    : "failed";
}

const PARTIAL = /^(?:<persisted-output>|Command running in background|Async agent launched)/;

/** A `tool_result` block and the details beside it, as the outcome of its call. */
export function resultOf(block: JsonObject, record: JsonObject, call: Call, hostVersion?: string): Result {
  const output = textOf(block.content);
  if (block.is_error === true) {
    const code = /^Exit code (\d+)/.exec(output)?.[1];
    return {
      outcome: errorOutcome(output, record, call, hostVersion),
      output,
      exitCode: code ? Number(code) : undefined,
    };
  }
  const details = detailsOf(record);
  const result: Result = { outcome: "ok", output };
  if (
    (call.action.type === "shell" && call.action.background) ||
    details.persistedOutputPath ||
    details.backgroundTaskId ||
    details.status === "async_launched" ||
    PARTIAL.test(output)
  ) {
    result.partial = true;
  }
  if (call.action.type === "change" && call.action.changes[0]?.operation === "write") {
    if (details.type === "create" || output.startsWith("File created")) result.created = true;
    else if (details.type === "update" || output.startsWith("The file")) result.created = false;
    result.previous = asString(details.originalFile);
  }
  const commit = asObject(asObject(details.gitOperation).commit);
  const sha = asString(commit.sha);
  if (sha) result.commit = { sha, branch: asString(commit.branch) };
  return result;
}

export function detailsOf(record: JsonObject): JsonObject {
  return asObject(record.toolUseResult ?? record.tool_use_result);
}

/** The label that was picked says little without the description that the user read beside it. */
function withDescription(call: Call, question: string, answer: string): string {
  const asked = asArray(call.input.questions).map(asObject);
  const options = asArray(asked.find((entry) => entry.question === question)?.options).map(asObject);
  const description = asString(options.find((option) => option.label === answer)?.description);
  return description && description !== answer ? `${answer}\n${description}` : answer;
}

function answersIn(call: Call, output: string, details: JsonObject): Words[] {
  const stored = Object.entries(asObject(details.answers));
  const pairs =
    stored.length > 0 ? stored : [...output.matchAll(/"([^"]{1,2000})"="([^"]*)"/g)].map((m) => [m[1], m[2]]);
  return pairs.map(([question, answer]) => ({
    type: "prompt",
    via: "answer",
    question: String(question),
    text: withDescription(
      call,
      String(question),
      [answer]
        .flat()
        .filter((part) => typeof part === "string")
        .join(", "),
    ),
  }));
}

/** What the person said inside a result: answers, an approved plan, or why they rejected the call. */
export function wordsInResult(call: Call, { outcome, output }: Result, record: JsonObject): Words[] {
  if (outcome === "denied") {
    const feedback = output.startsWith("The user") ? output.split(/the user said:\s*/i)[1] : undefined;
    return feedback ? [{ type: "prompt", via: "feedback", text: feedback.trim() }] : [];
  }
  if (outcome !== "ok") return [];
  if (call.action.type === "question") return answersIn(call, output, detailsOf(record));
  if (call.action.type !== "plan" || call.action.stage !== "propose") return [];
  return [
    { type: "prompt", via: "plan", text: asString(detailsOf(record).plan) ?? asString(call.input.plan) ?? output },
  ];
}
