import { asArray, asNumber, asObject, asString, type JsonObject } from "../../platform/json.ts";
import { textOf } from "../claude/content.ts";
import type { Result } from "../endings.ts";
import type { Action, Call } from "../events.ts";

const text = (value: unknown): string => asString(value) ?? "";

/** What a Pi tool call does. */
export function piAction(tool: string, input: JsonObject): Action {
  // Pi drops the mark that names a file in a prompt.
  const path = text(input.path ?? input.file_path).replace(/^@/, "");
  switch (tool.toLowerCase()) {
    case "bash":
      return { type: "shell", command: text(input.command), dialect: "bash" };
    case "powershell":
      return { type: "shell", command: text(input.command), dialect: "powershell" };
    case "read":
      return { type: "read", path };
    case "write":
      return { type: "change", changes: [{ path, operation: "write", removed: "", added: text(input.content) }] };
    case "edit": {
      const edits = Array.isArray(input.edits) ? asArray(input.edits).map(asObject) : [input];
      return {
        type: "change",
        changes: edits.map((edit) => ({
          path,
          operation: "edit",
          removed: text(edit.oldText),
          added: text(edit.newText),
        })),
      };
    }
    case "grep":
    case "find":
    case "ls":
      return { type: "search", path: path || undefined };
    case "agent":
    case "subagent":
      return {
        type: "delegate",
        agentType: text(input.subagent_type ?? input.agent) || "general-purpose",
        prompt: text(input.prompt ?? input.task),
      };
    default:
      return { type: "other" };
  }
}

const ENDED =
  /Command (?:exited with code (-?\d+)|timed out|aborted|failed)[^\n]{0,80}\s*$|^(?:Error: )?Command failed/;
const NEVER_BEGAN = /^(?:Validation failed for tool|Tool \S+ not found|Skipped due to queued)/;
const BLOCKED = /^[^\n]{0,200}\b(?:blocked|(?:denied|rejected) by|not allowed|is protected)\b/i;

function errorOutcome(output: string, ran: boolean, call: Call | undefined): Result["outcome"] {
  if (ran) return "failed";
  if (NEVER_BEGAN.test(output)) return "invalid";
  if (BLOCKED.test(output)) return "denied";
  // A command that ran always says how it ended; an extension that stops one may say anything.
  return call?.action.type === "shell" ? "invalid" : "failed";
}

/** `result` holds the content and details. Without a boolean `isError` the outcome is not known. */
export function piResult(result: JsonObject, isError: unknown, call: Call | undefined): Result {
  const output = textOf(result.content) || text(result.output);
  const details = asObject(result.details);
  if (isError !== true) {
    const isCut = Boolean(details.fullOutputPath) || asObject(details.truncation).truncated === true;
    return { outcome: "ok", output, ...((isCut || isError !== false) && { partial: true }) };
  }
  const ended = ENDED.exec(output);
  const exitCode = ended?.[1] ? Number(ended[1]) : asNumber(asObject(result.structuredContent).exit_code);
  return { outcome: errorOutcome(output, ended !== null || exitCode !== undefined, call), output, exitCode };
}
