import { asArray, asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Action, FileChange } from "../events.ts";
import { mcpAction } from "../mcp-action.ts";

const text = (value: unknown): string => asString(value) ?? "";

function edit(path: unknown, fields: JsonObject): FileChange {
  return { path: text(path), operation: "edit", removed: text(fields.old_string), added: text(fields.new_string) };
}

function shell(dialect: "bash" | "powershell"): (input: JsonObject) => Action {
  // Some hosts repeat an earlier command by an alias, and then give none.
  return ({ command, run_in_background }) =>
    typeof command === "string"
      ? { type: "shell", command, dialect, background: run_in_background === true }
      : { type: "other" };
}

function delegate(input: JsonObject): Action {
  return { type: "delegate", agentType: text(input.subagent_type) || "general-purpose", prompt: text(input.prompt) };
}

function search(input: JsonObject): Action {
  return { type: "search", path: asString(input.path) };
}

const ACTIONS = new Map<string, (input: JsonObject) => Action>(
  Object.entries({
    Bash: shell("bash"),
    Monitor: (input) => shell("bash")({ ...input, run_in_background: true }),
    PowerShell: shell("powershell"),
    Read: (input) => ({ type: "read", path: text(input.file_path) }),
    Edit: (input) => ({ type: "change", changes: [edit(input.file_path, input)] }),
    MultiEdit: (input) => ({
      type: "change",
      changes: asArray(input.edits).map((fields) => edit(input.file_path, asObject(fields))),
    }),
    Write: (input) => ({
      type: "change",
      changes: [{ path: text(input.file_path), operation: "write", removed: "", added: text(input.content) }],
    }),
    NotebookEdit: (input) => ({
      type: "change",
      changes: [edit(input.notebook_path, { new_string: input.new_source })],
    }),
    Grep: search,
    Glob: search,
    LS: search,
    WebFetch: search,
    WebSearch: search,
    Agent: delegate,
    Task: delegate,
    Workflow: () => ({ type: "delegate", agentType: "workflow", prompt: "" }),
    Skill: (input) => ({
      type: "skill",
      name: text(input.skill ?? input.command).replace(/^\//, ""),
      args: text(input.args),
    }),
    AskUserQuestion: (input) => ({
      type: "question",
      questions: asArray(input.questions).map((entry) => text(asObject(entry).question)),
    }),
    EnterPlanMode: () => ({ type: "plan", stage: "enter" }),
    ExitPlanMode: () => ({ type: "plan", stage: "propose" }),
  } satisfies Record<string, (input: JsonObject) => Action>),
);

const BOOKKEEPING = new Set(["TodoWrite", "TodoRead", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet", "ToolSearch"]);

/** What a Claude Code tool call does. */
export function claudeAction(tool: string, input: JsonObject): Action {
  const known = ACTIONS.get(tool);
  if (known) return known(input);
  if (BOOKKEEPING.has(tool)) return { type: "bookkeeping" };
  return mcpAction(tool);
}
