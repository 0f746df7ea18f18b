import { AUDITOR, isAuditSkill, isCompileSkill } from "../platform/own-names.ts";
import type { Call, SessionEvent } from "../session/events.ts";

/** Whether the audit itself has been started in this turn. Plain JSON. */
export interface OwnTurn {
  open: boolean;
}

function startsAudit({ action }: Call): boolean {
  return (
    (action.type === "skill" && isAuditSkill(action.name)) ||
    (action.type === "delegate" && action.agentType === AUDITOR)
  );
}

/** Work that the agent goes on to do after an audit is work all the same. */
function isWork({ action }: Call): boolean {
  return action.type === "shell" || action.type === "change" || action.type === "delegate";
}

/** Whether an event belongs to the audit: its call, and the talk that follows it. Call it for each event in order. */
export function isAuditsOwn(event: SessionEvent, turn: OwnTurn): boolean {
  switch (event.type) {
    case "prompt":
      if (event.via === "skill") return turn.open;
      if (event.via === "typed" || event.via === "command")
        turn.open = isAuditSkill(event.command) || isCompileSkill(event.command);
      return false;
    case "call":
      if (!event.at.agent && startsAudit(event.call)) turn.open = true;
      else if (!event.at.agent && isWork(event.call)) turn.open = false;
      return startsAudit(event.call);
    case "result":
      return startsAudit(event.call);
    case "prose":
      return turn.open && !event.at.agent;
    case "gap":
      return turn.open && (event.kind === "unfinished-call" || event.kind === "missing-subagent");
    default:
      return false;
  }
}
