// Claude Code is told to ask before every call, and asks this process over its standard streams.
import { dirname } from "node:path";
import { isFolder } from "../platform/files.ts";
import { asObject, asString, type JsonObject } from "../platform/json.ts";
import { blocksOf } from "../session/claude/content.ts";
import { loginSettings } from "./claude-login.ts";
import { judgeCall } from "./gate.ts";
import type { Conversation, Harness } from "./harness.ts";

const SETTINGS_FILE = "settings.json";
const TOOLS = ["Read", "Grep"];
const ALL_TOOLS = [...TOOLS, "Glob"];
/** The host takes an answer to a schema as a call of this tool, which is none of the counted ones. */
const ANSWER_TOOL = "StructuredOutput";

function decide(request: JsonObject, id: string, { bounds, count }: Conversation): JsonObject {
  const tool = asString(request.tool_name) ?? "";
  const input = asObject(request.input);
  const key = tool === "Read" ? "file_path" : "path";
  const number = count(asString(request.tool_use_id) ?? id);
  const verdict = judgeCall({ tool, path: input[key], pattern: input.pattern, number }, bounds);
  if ("refusal" in verdict) return { behavior: "deny", message: verdict.refusal };
  return { behavior: "allow", updatedInput: { ...input, [key]: verdict.path } };
}

export const claude: Harness = {
  format: "claude-stream-json",
  // In a file, since it can hold a key and any user can read a command line.
  files: (project): Record<string, string> => ({
    [SETTINGS_FILE]: JSON.stringify({ ...loginSettings(project), permissions: { ask: ALL_TOOLS } }),
  }),
  args: ({ systemPromptFile, model, bounds, glob, schema, maxCostUsd }): string[] => [
    ...["--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
    ...["--safe-mode", "--restricted", "--strict-mcp-config", "--no-session-persistence"],
    ...[
      "--tools",
      (glob ? ALL_TOOLS : TOOLS).join(","),
      "--permission-mode",
      "default",
      "--permission-prompt-tool",
      "stdio",
    ],
    ...["--settings", SETTINGS_FILE, "--system-prompt-file", systemPromptFile],
    ...(model ? ["--model", model] : []),
    ...(schema ? ["--json-schema", JSON.stringify(schema)] : []),
    ...(maxCostUsd === undefined ? [] : ["--max-budget-usd", String(maxCostUsd)]),
    ...[...new Set(bounds.readable.map((path) => (isFolder(path) ? path : dirname(path))))].flatMap((folder) => [
      "--add-dir",
      folder,
    ]),
  ],
  // Started from inside a session, it must not take itself for a part of that one.
  env: (): Record<string, undefined> => ({
    CLAUDECODE: undefined,
    CLAUDE_CODE_SESSION_ID: undefined,
    CLAUDE_CODE_ENTRYPOINT: undefined,
  }),
  begin(prompt, { send }): void {
    // The host opens any @path in a message's last block without asking, so the task stands before that.
    const content = [prompt, "Begin."].map((text) => ({ type: "text", text }));
    send({ type: "user", message: { role: "user", content } });
  },
  hear(record, conversation): void {
    if (record.type === "result") {
      if (record.subtype === "error_max_budget_usd") conversation.overspent();
      conversation.answer(record.structured_output);
      conversation.end();
    }
    if (record.type === "assistant") {
      for (const block of blocksOf(asObject(record.message).content)) {
        if (block.type === "tool_use" && block.name !== ANSWER_TOOL) conversation.count(asString(block.id));
      }
    }
    if (record.type !== "control_request") return;
    const [request, id] = [asObject(record.request), asString(record.request_id) ?? ""];
    const reply =
      request.subtype === "can_use_tool"
        ? { subtype: "success", response: decide(request, id, conversation) }
        : { subtype: "error", error: "Not supported" };
    conversation.send({ type: "control_response", response: { request_id: id, ...reply } });
  },
};
