// An auditor that hits an API error or its turn cap, or is interrupted, fires no SubagentStop.
import type { HookInput, HookOutput } from "../platform/hook.ts";
import { asObject, asString, stringsIn } from "../platform/json.ts";
import { isAuditSkill } from "../platform/own-names.ts";
import { withDetails } from "./close-line.ts";
import { auditorCost } from "./cost.ts";
import { finishAudit, finishWithoutTranscript } from "./finish.ts";
import { type Closing, closeHandoff, closingText, dropHandoff, type Handoff, readHandoffs } from "./handoff.ts";
import { saveRunRecord } from "./run-record.ts";
import { auditTranscript } from "./subject.ts";

/** Ends a hand-off whose auditor is gone. If no answer came, it routes the checks' findings. */
export async function settle(handoff: Handoff): Promise<Closing> {
  const { sessionId, transcript } = handoff.subject;
  const run = { trigger: "skill", sessionId, auditor: "failed", auditorFault: "the auditor did not finish" } as const;
  const closing =
    handoff.closed ??
    (await closeHandoff(handoff, async () =>
      transcript
        ? finishAudit(auditTranscript(transcript, handoff.folder), run)
        : finishWithoutTranscript("skill", sessionId),
    ));
  // Only now are the auditor's last replies on disk.
  const cost = auditorCost(handoff);
  if (closing.record && cost) saveRunRecord({ ...closing.record, cost });
  dropHandoff(handoff);
  return closing;
}

/** After the skill or the turn: makes sure that the user sees the real close line, whatever a model made of it. */
export async function showCloseLine(input: HookInput): Promise<HookOutput | undefined> {
  const afterSkill = input.event === "PostToolUse";
  if (afterSkill && !isAuditSkill(input.toolInput.skill)) return undefined;
  const stillRunning = stringsIn(input.fields.background_tasks);
  const closings: Closing[] = [];
  for (const handoff of readHandoffs(input.sessionId)) {
    if (!stillRunning.includes(handoff.agentId)) closings.push(await settle(handoff));
  }
  const said = asString(input.fields.last_assistant_message ?? asObject(input.fields.tool_response).result) ?? "";
  const unsaid = closings.filter((closing) => said.trim() !== closingText(closing));
  // A skill's result goes to the agent under audit, not to the user.
  const systemMessage = (afterSkill ? closings : unsaid).map(withDetails).join("\n");
  if (!systemMessage) return undefined;
  if (!afterSkill || unsaid.length === 0) return { systemMessage };
  const additionalContext = `The audit's real result, in place of the skill's:\n${unsaid.map(closingText).join("\n")}`;
  return { systemMessage, hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext } };
}
