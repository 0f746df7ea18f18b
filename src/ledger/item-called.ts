import type { Action } from "../session/events.ts";

export interface UsedItem {
  type: "skill" | "agent" | "command";
  name: string;
}

/** The skill or agent that a call uses. A workflow is neither. */
export function itemCalled(tool: string, action: Action): UsedItem | undefined {
  if (action.type === "skill" && action.name.trim()) return { type: "skill", name: action.name };
  return action.type === "delegate" && tool !== "Workflow" ? { type: "agent", name: action.agentType } : undefined;
}
