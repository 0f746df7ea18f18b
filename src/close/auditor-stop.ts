import { mergeAnswer } from "../auditor/answer.ts";
import type { HookInput, HookOutput } from "../platform/hook.ts";
import { asString } from "../platform/json.ts";
import { AUDITOR } from "../platform/own-names.ts";
import { newHandoff } from "./auditor-start.ts";
import { auditorCost } from "./cost.ts";
import { type Closed, finishAudit, finishWithoutTranscript } from "./finish.ts";
import { closeHandoff, closingInstruction, closingText, type Handoff, readHandoffs, saveHandoff } from "./handoff.ts";
import { auditTranscript } from "./subject.ts";

type Verdict = { finish: () => Promise<Closed> } | { problem: string };

function judge(handoff: Handoff, answer: string): Verdict {
  const { sessionId, transcript } = handoff.subject;
  if (!transcript) return { finish: () => finishWithoutTranscript("skill", sessionId) };
  try {
    const audit = auditTranscript(transcript, handoff.folder);
    const merged = mergeAnswer(audit, answer);
    const run = { trigger: "skill", sessionId, cost: auditorCost(handoff) } as const;
    if ("result" in merged) return { finish: () => finishAudit({ ...audit, ...merged }, { ...run, auditor: "ran" }) };
    if (!handoff.retried) return merged;
    const auditorFault = "the auditor gave no usable answer";
    return { finish: () => finishAudit(audit, { ...run, auditor: "failed", auditorFault }) };
  } catch (error) {
    return { finish: () => Promise.reject(error) };
  }
}

/** Routes the auditor's answer, then has the auditor hand back the close line in its place. */
export async function takeAnswer(input: HookInput): Promise<HookOutput | undefined> {
  if (input.agentType !== AUDITOR) return undefined;
  const known = readHandoffs(input.sessionId).find(({ agentId }) => agentId === input.agentId);
  const answer = asString(input.fields.last_assistant_message) ?? "";
  const wasSentBack = input.fields.stop_hook_active === true;
  if (known?.closed) {
    const isOver = wasSentBack || answer.trim() === closingText(known.closed);
    return isOver ? undefined : { decision: "block", reason: closingInstruction(known.closed) };
  }
  // With no record of this auditor, blocking it again could loop.
  if (!known && wasSentBack) return undefined;
  const handoff = known ?? newHandoff(input);
  const verdict = judge(handoff, answer);
  if ("problem" in verdict) {
    saveHandoff({ ...handoff, retried: true });
    const reason = `Your answer cannot be used: ${verdict.problem}\nAnswer once more, with only the JSON that the brief asks for.`;
    return { decision: "block", reason };
  }
  const closing = await closeHandoff(handoff, verdict.finish);
  return { decision: "block", reason: closingInstruction(closing), systemMessage: closing.line };
}
