import { dirname, join } from "node:path";
import { writeParts } from "../auditor/brief.ts";
import { writeAtomic } from "../platform/files.ts";
import { sessionFileName } from "../platform/folders.ts";
import type { HookInput, HookOutput } from "../platform/hook.ts";
import { logFault } from "../platform/log.ts";
import { AUDITOR } from "../platform/own-names.ts";
import { hostPid } from "../platform/pointer.ts";
import { sessionFolder } from "../session/claude/subagent-files.ts";
import { findTranscript } from "../session/locate.ts";
import { faultLine } from "./close-line.ts";
import { finishAudit, finishWithoutTranscript } from "./finish.ts";
import { closeHandoff, closingInstruction, type Handoff, saveHandoff } from "./handoff.ts";
import { projectFolder } from "./host.ts";
import { takeRequest } from "./request.ts";
import { auditTranscript, namedSession } from "./subject.ts";

export function newHandoff(input: HookInput): Handoff {
  const { sessionId, agentId = "auditor", transcriptPath } = input;
  const folder = projectFolder(input);
  const [word = ""] = takeRequest(sessionId).split(/\s/);
  // The session's own folder is the one place that the auditor may read without a prompt.
  const own = transcriptPath && sessionFolder(transcriptPath);
  return {
    v: 1,
    sessionId,
    subject: namedSession(word, folder, sessionId) ?? { sessionId, transcript: findTranscript(input) },
    folder,
    hostPid: hostPid() ?? process.ppid,
    agentId,
    agentTranscript: own && join(own, "subagents", `agent-${sessionFileName(agentId)}.jsonl`),
    brief: own && join(own, `session-audit-brief-${sessionFileName(agentId)}.md`),
    startedAt: Date.now(),
  };
}

async function instructions(input: HookInput): Promise<string> {
  const handoff = newHandoff(input);
  const { subject, folder, brief } = handoff;
  const { sessionId, transcript } = subject;
  if (!transcript) {
    return closingInstruction(await closeHandoff(handoff, () => finishWithoutTranscript("skill", sessionId)));
  }
  saveHandoff(handoff);
  try {
    if (!brief) throw new Error("the host named no folder for the brief");
    const audit = auditTranscript(transcript, folder);
    const parts = writeParts(audit).map(({ brief: text, ...part }, index) => {
      const path = index === 0 ? brief : brief.replace(/\.md$/, `-${index + 1}.md`);
      writeAtomic(path, text, 0o600);
      return { ...part, path };
    });
    if (parts.length === 0)
      return closingInstruction(
        await closeHandoff(handoff, () => finishAudit(audit, { trigger: "skill", sessionId, auditor: "ran" })),
      );
    saveHandoff({ ...handoff, parts });
  } catch (error) {
    logFault("auditor-start", error);
    const run = { trigger: "skill", sessionId, auditor: "failed", auditorFault: "the auditor had no brief" } as const;
    return closingInstruction(
      await closeHandoff(handoff, async () => finishAudit(auditTranscript(transcript, folder), run)),
    );
  }
  // Reading a transcript that was begun in another folder would prompt the user.
  const onlyBrief = dirname(transcript) === dirname(dirname(brief)) ? "" : "\nOpen no other file.";
  return `Your brief is in this file:\n${brief}${onlyBrief}`;
}

/** Gives the auditor its brief, or the closing line where there is nothing for it to judge. */
export async function briefAuditor(input: HookInput): Promise<HookOutput | undefined> {
  if (input.agentType !== AUDITOR) return undefined;
  const additionalContext = await instructions(input).catch((error: unknown) =>
    closingInstruction({ line: faultLine(error, "/session-audit again") }),
  );
  return { hookSpecificOutput: { hookEventName: "SubagentStart", additionalContext } };
}
