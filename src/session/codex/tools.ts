import { asArray, asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Action } from "../events.ts";
import { mcpAction } from "../mcp-action.ts";
import { type Dialect, dialectOf, scriptAction, wordsAction } from "./commands.ts";
import { patchChanges } from "./patch.ts";

const SHELLS = new Set(["shell", "shell_command", "exec_command", "local_shell", "container.exec"]);
const BOOKKEEPING = new Set(["update_plan", "tool_search", "wait", "wait_agent", "close_agent"]);

const text = (value: unknown): string => asString(value) ?? "";

function shellAction(input: JsonObject, dialect: Dialect): Action {
  const command = input.cmd ?? input.command;
  const cwd = asString(input.workdir ?? input.working_directory);
  if (Array.isArray(command)) return wordsAction(command.map(text), cwd);
  return scriptAction(text(command), input.shell ? dialectOf(text(input.shell)) : dialect, cwd);
}

/** What a tool call in a rollout does. A free-form tool's text is in `input.input`. */
export function codexAction(tool: string, input: JsonObject, dialect: Dialect): Action {
  if (SHELLS.has(tool)) return shellAction(input, dialect);
  if (BOOKKEEPING.has(tool)) return { type: "bookkeeping" };
  switch (tool) {
    case "apply_patch":
      return { type: "change", changes: patchChanges(text(input.input ?? input.patch)) };
    case "write_stdin":
      return { type: input.chars ? "other" : "bookkeeping" };
    case "read_file":
    case "view_image":
      return { type: "read", path: text(input.file_path ?? input.path) };
    case "grep_files":
    case "list_dir":
    case "web_search":
      return { type: "search", path: asString(input.path ?? input.dir_path) };
    case "spawn_agent":
      return { type: "delegate", agentType: text(input.agent_type) || "default", prompt: text(input.message) };
    case "request_user_input":
      return { type: "question", questions: asArray(input.questions).map((entry) => text(asObject(entry).question)) };
  }
  return mcpAction(tool);
}
