import { baseRepository, defaultHost } from "../../github/hosts.ts";
import type { HookInput } from "../../platform/hook.ts";
import { asObject, asString } from "../../platform/json.ts";
import { writePointer } from "../../platform/pointer.ts";
import { claudeAction } from "../../session/claude/tools.ts";
import { programsOf } from "../../shell/parse.ts";
import { itemsFromShell } from "./gh.ts";
import { type TrackedItem, trackItems } from "./items.ts";
import { itemsFromMcp } from "./mcp.ts";

function itemsOf({ toolName = "", toolInput, cwd, event, fields }: HookInput, env: NodeJS.ProcessEnv): TrackedItem[] {
  const action = claudeAction(toolName, toolInput);
  const failed = event === "PostToolUseFailure";
  if (action.type === "shell") {
    const output =
      asString(failed ? fields.error : (asObject(fields.tool_response).stdout ?? fields.tool_response)) ?? "";
    const programs = programsOf(action.command, action.dialect);
    return itemsFromShell({ programs, output, failed, cwd, env, baseRepository });
  }
  if (action.type !== "mcp" || failed) return [];
  const host = (): string => baseRepository(cwd, env)?.host ?? defaultHost(env);
  return itemsFromMcp({ name: action.name, input: toolInput, response: fields.tool_response, host });
}

/** Notes the issues and pull requests of a call that has ended, for the monitors to watch. */
export async function trackCall(input: HookInput, env: NodeJS.ProcessEnv, now: number): Promise<void> {
  writePointer(input, now);
  await trackItems(input.sessionId, itemsOf(input, env));
}
