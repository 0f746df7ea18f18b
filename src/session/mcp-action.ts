import type { Action } from "./events.ts";

/** For a tool that is not the host's own. Claude Code and Codex both name an MCP tool `mcp__SERVER__NAME`. */
export function mcpAction(tool: string): Action {
  const [prefix, server, ...name] = tool.split("__");
  return prefix === "mcp" && server ? { type: "mcp", server, name: name.join("__") } : { type: "other" };
}
