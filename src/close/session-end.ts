import type { HookInput } from "../platform/hook.ts";
import { isHeadless, projectFolder } from "./host.ts";
import { handoffFiles } from "./paths.ts";

/** The host gives this hook little time, so the work goes to a process that outlives it. */
export async function endSession(input: HookInput): Promise<undefined> {
  const transcript = isHeadless() ? undefined : (await import("../session/locate.ts")).findTranscript(input);
  if (!transcript && handoffFiles(input.sessionId).length === 0) return;
  const args = [projectFolder(input), input.sessionId, ...(transcript ? [transcript] : [])];
  (await import("../platform/bundled.ts")).startDetached("worker-exit-audit", args);
}
