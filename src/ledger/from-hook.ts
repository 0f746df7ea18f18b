import { asObject, asString } from "../platform/json.ts";
import { claudeAction } from "../session/claude/tools.ts";
import type { EventFields } from "./event.ts";
import { itemCalled } from "./item-called.ts";

/** The event that a PostToolUse or UserPromptExpansion input stands for; null where it uses no item. */
export function eventFromHook(hookInput: unknown): EventFields | null {
  const input = asObject(hookInput);
  const shared = { event_type: "invocation", session_id: asString(input.session_id) ?? "", source: "hook" } as const;
  const prompt_id = asString(input.prompt_id);
  const command = asString(input.command_name)?.trim().replace(/^\//, "");
  if (command) {
    if (input.command_source === "builtin") return null;
    return { ...shared, item_type: "command", item_name: command, ...(prompt_id && { detail: { prompt_id } }) };
  }
  const tool = asString(input.tool_name) ?? "";
  const item = itemCalled(tool, claudeAction(tool, asObject(input.tool_input)));
  if (!item) return null;
  const id = asString(input.tool_use_id);
  const detail = { tool, ...(id && { id }), ...(prompt_id && { prompt_id }) };
  return { ...shared, item_type: item.type, item_name: item.name, detail };
}
