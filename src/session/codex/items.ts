// Codex reports finished work as items: in `exec --json` in snake case, in a rollout in Pascal case.
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../platform/json.ts";
import { textOf } from "../claude/content.ts";
import type { Result } from "../endings.ts";
import type { Action, Place, SessionEvent } from "../events.ts";
import { lineAction, wordsAction } from "./commands.ts";
import { reportedChanges } from "./patch.ts";

function folderOf(cwd: string | undefined): string | undefined {
  if (!cwd?.startsWith("file://")) return cwd;
  const path = cwd.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** What an item did; undefined for one that is no tool call, such as a message or the running to-do list. */
export function itemAction(item: JsonObject): Action | undefined {
  switch (
    asString(item.type ?? item.item_type)
      ?.replaceAll("_", "")
      .toLowerCase()
  ) {
    case "commandexecution":
      return Array.isArray(item.command)
        ? wordsAction(
            item.command.flatMap((word) => asString(word) ?? []),
            folderOf(asString(item.cwd)),
          )
        : lineAction(asString(item.command) ?? "");
    case "filechange": {
      const listed = asArray(item.changes).map((change): [unknown, unknown] => [asObject(change).path, change]);
      const reports = [...listed, ...Object.entries(asObject(item.changes))];
      return {
        type: "change",
        changes: reports.flatMap(([path, report]) => reportedChanges(asString(path) ?? "", asObject(report))),
      };
    }
    case "mcptoolcall":
      return { type: "mcp", server: asString(item.server) ?? "", name: asString(item.tool) ?? "" };
    case "websearch":
      return { type: "search" };
    case "collabtoolcall":
      if (item.tool !== "spawn_agent") return { type: "other" };
      return { type: "delegate", agentType: "default", prompt: asString(item.prompt) ?? "" };
    default:
      return undefined;
  }
}

/** An item without what it gave back. */
export function itemInput({ command, changes, query, prompt, arguments: args }: JsonObject): JsonObject {
  const given = Object.entries({ command, changes, query, prompt }).filter(([, value]) => value !== undefined);
  return { ...asObject(args), ...Object.fromEntries(given) };
}

export function itemResult(item: JsonObject): Result {
  const [exitCode, result, error] = [asNumber(item.exit_code), asObject(item.result), asObject(item.error)];
  const texts = [item.aggregated_output, error.message, textOf(result.content), item.stderr, item.stdout];
  const output = texts.map(asString).find(Boolean) ?? "";
  if (item.status === "declined") return { outcome: "denied", output };
  if (item.status === "in_progress") return { outcome: "ok", output, partial: true };
  const failed = item.status === "failed" || Boolean(exitCode) || "message" in error || result.isError === true;
  return { outcome: failed ? "failed" : "ok", output, exitCode };
}

/** Codex counts cached tokens within the input. */
export function usageEvent(usage: JsonObject, at: Place): SessionEvent {
  const count = (name: string): number => asNumber(usage[name]) ?? 0;
  const [cacheRead, cacheWrite] = [count("cached_input_tokens"), count("cache_write_input_tokens")];
  const input = Math.max(count("input_tokens") - cacheRead - cacheWrite, 0);
  return { type: "usage", at, input, output: count("output_tokens"), cacheRead, cacheWrite };
}

export function unseenAgentGap(at: Place): SessionEvent {
  return { type: "gap", at, kind: "missing-subagent", detail: "a sub-agent's work is in a rollout of its own" };
}
