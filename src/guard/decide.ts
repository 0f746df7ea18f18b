import type { HookOutput } from "../platform/hook.ts";
import { clip, squeeze } from "../platform/text.ts";
import type { GuardedRule } from "./modes.ts";

export interface Objection extends GuardedRule {
  /** All that stands against the call is that the user may not have said yes to it. */
  needsYes?: boolean;
}

const STRICTEST_FIRST = ["deny", "ask", "warn"] as const;

function explain(rule: Objection): string {
  const cited = `the user's rule "${clip(squeeze(rule.text), 300)}" (${rule.line ? `${rule.path}:${rule.line}` : rule.id})`;
  return rule.needsYes
    ? `session-audit: ${cited} wants their yes to this, and the session shows no clear one.`
    : `session-audit: this goes against ${cited}. ${rule.fix}.`;
}

/** What the hook tells the host. It can only hold a call back: it never grants a permission. */
export function decide(event: string, objections: Objection[]): HookOutput | undefined {
  const mode = STRICTEST_FIRST.find((each) => objections.some((rule) => rule.mode === each));
  if (!mode) return undefined;
  const reason = objections.map(explain).join("\n");
  if (event === "Stop") return mode === "warn" ? { systemMessage: reason } : { decision: "block", reason };
  if (mode === "warn")
    return { systemMessage: reason, hookSpecificOutput: { hookEventName: event, additionalContext: reason } };
  // The reason for `ask` is shown to the user alone, so the agent gets it as context.
  const context =
    mode === "ask"
      ? { additionalContext: `${reason}\nThe user was asked. If they approved this call, that overrides the rule.` }
      : {};
  return {
    hookSpecificOutput: {
      hookEventName: event,
      permissionDecision: mode,
      permissionDecisionReason: reason,
      ...context,
    },
  };
}
