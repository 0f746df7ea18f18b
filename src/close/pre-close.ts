import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sessionFileName, stateFolder } from "../platform/folders.ts";
import type { HookInput, HookOutput } from "../platform/hook.ts";
import { isAuditSkill } from "../platform/own-names.ts";
import type { Call } from "../session/events.ts";
import { findTranscript } from "../session/locate.ts";
import { readSession } from "../session/read.ts";
import { readRunRecords } from "./run-record.ts";

const REASON =
  "The session audit comes before the summary. Call the Skill tool with skill `session-audit:session-audit`, " +
  "show the user the line that it returns, then call mem_session_summary again. This is asked only once.";

function isPartOfClosing({ tool, action }: Call): boolean {
  return action.type === "skill"
    ? isAuditSkill(action.name)
    : action.type === "bookkeeping" || /(?:^|__)mem_/.test(tool);
}

function isAudited(sessionId: string, transcript: string): boolean {
  const audit = readRunRecords(sessionId).findLast(({ trigger }) => trigger === "skill");
  if (!audit) return false;
  let workedSince = false;
  readSession(
    transcript,
    (event) => {
      workedSince ||= event.type === "call" && event.at.line > audit.last_work_line && !isPartOfClosing(event.call);
    },
    { includeFiles: false },
  );
  return !workedSince;
}

/** Turns back a session's first unaudited `mem_session_summary`, and no later one. */
export function sendToAudit(input: HookInput): HookOutput | undefined {
  const transcript = input.agentId ? undefined : findTranscript(input);
  if (!transcript) return undefined;
  const asked = join(stateFolder("asked"), sessionFileName(input.sessionId));
  if (existsSync(asked) || isAudited(input.sessionId, transcript)) return undefined;
  // Where this cannot be remembered it throws, and the call goes through.
  writeFileSync(asked, "", { flag: "wx" });
  return {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: REASON },
  };
}
