import { configMentions, mayHaveTelemetry } from "../config/files.ts";
import { isFile } from "../platform/files.ts";
import type { HookInput } from "../platform/hook.ts";
import { isHeadless, projectFolder } from "./host.ts";
import { handoffFiles } from "./paths.ts";

/** The search by id is seldom needed, so its code is loaded only then. */
async function transcriptOf({ transcriptPath, sessionId }: HookInput): Promise<string | undefined> {
  if (transcriptPath && isFile(transcriptPath)) return transcriptPath;
  return (await import("../session/locate.ts")).findTranscript({ sessionId });
}

/** The host gives this hook little time, so the work goes to a process that outlives it. */
export async function endSession(input: HookInput): Promise<undefined> {
  if (configMentions(projectFolder(input), "reminders"))
    (await import("../guard/reminders.ts")).refreshReminders(projectFolder(input));
  const transcript = isHeadless() ? undefined : await transcriptOf(input);
  if (!transcript && handoffFiles(input.sessionId).length === 0 && !mayHaveTelemetry()) return;
  if (transcript)
    (await import("./exits.ts")).noteExit({ folder: projectFolder(input), sessionId: input.sessionId, transcript });
  const args = [projectFolder(input), input.sessionId, ...(transcript ? [transcript] : [])];
  (await import("../platform/bundled.ts")).startDetached("worker-exit-audit", args);
}
