import { configMentions, mayHaveTelemetry } from "../config/files.ts";
import type { HookInput } from "../platform/hook.ts";
import { findTranscript } from "../session/locate.ts";
import { isHeadless, projectFolder } from "./host.ts";
import { handoffFiles } from "./paths.ts";

/** The host gives this hook little time, so the work goes to a process that outlives it. */
export async function endSession(input: HookInput): Promise<undefined> {
  if (configMentions(projectFolder(input), "reminders"))
    (await import("../guard/reminders.ts")).refreshReminders(projectFolder(input));
  const transcript = isHeadless() ? undefined : findTranscript(input);
  if (!transcript && handoffFiles(input.sessionId).length === 0 && !mayHaveTelemetry()) return;
  if (transcript)
    (await import("./exits.ts")).noteExit({ folder: projectFolder(input), sessionId: input.sessionId, transcript });
  const args = [projectFolder(input), input.sessionId, ...(transcript ? [transcript] : [])];
  (await import("../platform/bundled.ts")).startDetached("worker-exit-audit", args);
}
