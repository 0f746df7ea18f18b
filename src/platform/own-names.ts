// How the host names this plugin's own skill and agent.

export const AUDITOR = "session-audit:auditor";
export const COMPILER = "session-audit:compiler";

export function isAuditSkill(name: unknown): boolean {
  return typeof name === "string" && /^\/?(?:session-audit:)?session-audit$/.test(name);
}

export function isCompileSkill(name: unknown): boolean {
  return typeof name === "string" && /^\/?(?:session-audit:)?compile-rules$/.test(name);
}

/** Whatever our guard and reminders tell the agent names the plugin. */
export const isOwnHookText = (text: string): boolean => text.includes("session-audit");
