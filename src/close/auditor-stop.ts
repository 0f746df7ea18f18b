import { rmSync } from "node:fs";
import { keepVerdicts, withAnswer } from "../auditor/answer.ts";
import { answerSchema } from "../auditor/answer-format.ts";
import { writeParts } from "../auditor/brief.ts";
import { parseAnswerText } from "../headless/answer-text.ts";
import type { HookInput, HookOutput } from "../platform/hook.ts";
import { asString } from "../platform/json.ts";
import { AUDITOR } from "../platform/own-names.ts";
import { newHandoff } from "./auditor-start.ts";
import { withDetails } from "./close-line.ts";
import { auditorCost } from "./cost.ts";
import { type Closed, finishAudit, finishWithoutTranscript } from "./finish.ts";
import { closeHandoff, closingInstruction, closingText, type Handoff, readHandoffs, saveHandoff } from "./handoff.ts";
import { auditTranscript } from "./subject.ts";

type Verdict = { finish: () => Promise<Closed> } | { goOn: string };

/** Keeps the answer to the part that was due, and notes in the hand-off what is due next. */
async function judge(handoff: Handoff, text: string): Promise<Verdict> {
  const { sessionId, transcript } = handoff.subject;
  if (!transcript) return { finish: () => finishWithoutTranscript("skill", sessionId) };
  const audit = auditTranscript(transcript, handoff.folder);
  const run = { trigger: "skill", sessionId, cost: auditorCost(handoff) } as const;
  const parsed = parseAnswerText(answerSchema, text);
  if ("problem" in parsed) {
    const auditorFault = "the auditor gave no usable answer";
    if (handoff.retried) return { finish: () => finishAudit(audit, { ...run, auditor: "failed", auditorFault }) };
    saveHandoff({ ...handoff, retried: true });
    return {
      goOn: `Your answer cannot be used: ${parsed.problem}\nAnswer once more, with only the JSON that the brief asks for.`,
    };
  }
  const [answered, ...rest] = handoff.parts ?? [];
  const judged = withAnswer(audit, parsed.answer, answered ? [answered] : writeParts(audit));
  await keepVerdicts(judged);
  if (!answered || !rest[0]) return { finish: () => finishAudit(judged, { ...run, auditor: "ran" }) };
  saveHandoff({ ...handoff, parts: rest, retried: false });
  rmSync(answered.path, { force: true });
  return { goOn: `That part is done. The brief of the next is in this file:\n${rest[0].path}` };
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
  const verdict = await judge(handoff, answer).catch(
    (error: unknown): Verdict => ({ finish: () => Promise.reject(error) }),
  );
  if ("goOn" in verdict) return { decision: "block", reason: verdict.goOn };
  const closing = await closeHandoff(handoff, verdict.finish);
  return { decision: "block", reason: closingInstruction(closing), systemMessage: withDetails(closing) };
}
