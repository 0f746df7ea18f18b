import { loadConfig } from "../../config/load.ts";
import type { HookInput, HookOutput } from "../../platform/hook.ts";
import { asString } from "../../platform/json.ts";
import { logFault } from "../../platform/log.ts";
import { resolvePortable } from "../../platform/portable-path.ts";
import { readSession } from "../../session/read.ts";
import { mergeRecords } from "../record/merge.ts";
import { projectLocator } from "../record/project-paths.ts";
import { projectOfSession } from "../record/read-transcript.ts";
import { updateRecord } from "../record/store.ts";
import { readAnswer, readAssignment } from "./exchange.ts";
import { CRITICS, withVerdict } from "./verdicts.ts";

const ASK_AGAIN = "End your answer with two lines: `VERDICT: approve` or `VERDICT: veto`, then `REASON: ` and why.";

/** What the critic was last told. The verdict is worth keeping even where this cannot be read. */
function promptOf(agentTranscript: string | undefined): string {
  const prompts: string[] = [];
  try {
    if (!agentTranscript) return "";
    readSession(agentTranscript, (event) => {
      if (event.type === "notice" && event.source === "delegation") prompts.unshift(event.text);
    });
  } catch (error) {
    logFault("trail-critic", error);
  }
  return prompts.join("\n.\n");
}

/** Records a critic's verdict as it stops, so that the agent under review can neither soften nor drop it. */
export async function onCriticStop(critic: string, input: HookInput, now: Date): Promise<HookOutput | undefined> {
  const { sessionId, cwd, agentId, fields } = input;
  const project = projectOfSession(input.transcriptPath, cwd);
  if (!project || !loadConfig(project.worktree).config.trail.record) return undefined;
  const answer = readAnswer(asString(fields.last_assistant_message) ?? "");
  if (!answer && fields.stop_hook_active !== true) return { decision: "block", reason: ASK_AGAIN };

  const { change, files, criteria } = readAssignment(promptOf(asString(fields.agent_transcript_path)));
  const locate = projectLocator(project, cwd);
  const review = {
    session_id: sessionId,
    timestamp: now.toISOString(),
    operation: "coherence-check",
    scope: { operation: change, files: files.flatMap((file) => locate(resolvePortable(project.worktree, file)) || []) },
    plan: { acceptance_criteria: criteria, critics: CRITICS },
  };
  const verdict = { critic, agentId, ...(answer ?? { verdict: "none", reason: "The critic gave no verdict" }) };
  await updateRecord(project, sessionId, (stored) => withVerdict(mergeRecords(stored, review), verdict));
  return undefined;
}
