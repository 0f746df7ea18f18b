// What can be told of a tool that no reader has an action for.
import { asString } from "../platform/json.ts";
import type { Call } from "./events.ts";

const names = (text: string): Set<string> => new Set(text.split(" "));

/** The hosts' own tools that run no command and change no file of the project. */
const INERT = names(
  "KillShell KillBash TaskStop TeamCreate TeamDelete ScheduleWakeup CronCreate CronDelete CronList PushNotification StructuredOutput ReportFindings SendUserMessage EnterWorktree ExitWorktree LSP NotebookRead SlashCommand ListMcpResourcesTool ReadMcpResourceTool list_agents web__run",
);

/** They pass on news of work that is recorded, or named as a gap, in its own place. */
const MESSENGERS = names(
  "BashOutput TaskOutput AgentOutputTool SendMessage send_message send_input followup_task collab_tool_call wait wait_agent write_stdin exec codemode",
);

const LOOKS =
  /(?:^|[_-])(?:get|list|read|search|find|fetch|view|resolve|describe|docs|ask|show|status|logs|snapshot|screenshot)(?:$|[_A-Z-])|^mem_/;
/** `find_and_replace` does more than look. */
const DOES_MORE = /(?:^|[_-])(?:and|or|replace|write|edit|delete|remove|create|update|set|run)(?:$|[_-])/;
const RUNS = /test|lint|build|run|exec|shell|bash|terminal|diagnos|check/i;

export function opensPullRequest({ action }: Call): boolean {
  return action.type === "mcp" && /(?:^|_)create_pull_request$/.test(action.name);
}

/** The command line that a tool was given, where its input looks like one. */
export function commandGivenTo({ action, input }: Call): string | undefined {
  if (action.type !== "other" && action.type !== "mcp") return undefined;
  const isShell = /^(?:shell|bash|sh|zsh)$/.test(asString(input.language) ?? "");
  return asString(input.command ?? input.cmd ?? (isShell ? (input.code ?? input.script) : undefined));
}

export function bringsNews({ tool }: Call): boolean {
  return MESSENGERS.has(tool);
}

/** Whether the call may have done something that we cannot see. */
export function mayActUnseen(call: Call): boolean {
  const { action, tool, input } = call;
  if (action.type !== "other" && action.type !== "mcp") return false;
  // Text typed into a running shell is a command; a control key is not.
  if (tool === "write_stdin") return /\w\w/.test(asString(input.chars) ?? "");
  if (INERT.has(tool) || bringsNews(call) || opensPullRequest(call)) return false;
  const name = action.type === "mcp" ? action.name : tool;
  return commandGivenTo(call) !== undefined || !LOOKS.test(name) || DOES_MORE.test(name);
}

/** Whether that may have been a run of tests or the like. An MCP tool's name says what it is for. */
export function mayRunUnseen(call: Call): boolean {
  if (call.action.type !== "mcp") return mayActUnseen(call);
  return RUNS.test(call.tool) || RUNS.test(call.action.name) || "code" in call.input || "script" in call.input;
}
