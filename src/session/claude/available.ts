// What the host told the agent that it could use.
import { asArray, asObject, asString, type JsonObject, stringsIn } from "../../platform/json.ts";
import type { AvailableEvent, Place } from "../events.ts";
import { mcpAction } from "../mcp-action.ts";

type Kind = AvailableEvent["kind"];

function listing(at: Place, kind: Kind, names: string[], complete: boolean, removed: string[] = []): AvailableEvent[] {
  if (!complete && names.length + removed.length === 0) return [];
  return [{ type: "available", at, kind, names: [...new Set(names)], removed, complete }];
}

function serversOf(tools: string[]): string[] {
  return tools.map(mcpAction).flatMap((action) => (action.type === "mcp" ? action.server : []));
}

/** A server's name as it stands in the names of its tools. */
function asInToolNames(server: string): string {
  return server.replace(/[^\w-]/g, "_");
}

/** Older hosts give only the text that the model reads: one `- name: description` for each. */
function listedSkills({ names, content }: JsonObject): string[] {
  if (Array.isArray(names)) return stringsIn(names);
  return [...(asString(content) ?? "").matchAll(/^- (\S+?)(?::\s|$)/gm)].flatMap((match) => match[1] ?? []);
}

export function availableInAttachment(attachment: JsonObject, at: Place): AvailableEvent[] {
  const isFirst = attachment.isInitial === true;
  switch (attachment.type) {
    case "skill_listing":
      return listing(at, "skill", listedSkills(attachment), isFirst);
    case "agent_listing_delta":
      return listing(at, "agent", stringsIn(attachment.addedTypes), isFirst, stringsIn(attachment.removedTypes));
    case "deferred_tools_delta": {
      const added = [...stringsIn(attachment.addedNames), ...stringsIn(attachment.readdedNames)];
      return [
        ...listing(at, "tool", added, false, stringsIn(attachment.removedNames)),
        ...listing(at, "mcp-server", serversOf(added), false),
      ];
    }
    case "mcp_instructions_delta": {
      const [added, removed] = [stringsIn(attachment.addedNames), stringsIn(attachment.removedNames)];
      return listing(at, "mcp-server", added.map(asInToolNames), false, removed.map(asInToolNames));
    }
    default:
      return [];
  }
}

/** From the line that opens a stream. */
export function availableInInit(init: JsonObject, at: Place): AvailableEvent[] {
  const whole = (kind: Kind, names: unknown): AvailableEvent[] =>
    Array.isArray(names) ? listing(at, kind, stringsIn(names), true) : [];
  const servers = asArray(init.mcp_servers).map(asObject);
  const connected = servers.flatMap(({ name, status }) => (status === "connected" ? (asString(name) ?? []) : []));
  const allSettled = Array.isArray(init.mcp_servers) && servers.every(({ status }) => status !== "pending");
  return [
    ...whole("tool", init.tools),
    ...whole("skill", init.skills),
    ...whole("agent", init.agents),
    ...listing(at, "mcp-server", [...connected.map(asInToolNames), ...serversOf(stringsIn(init.tools))], allSettled),
  ];
}
