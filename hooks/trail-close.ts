import { isFile } from "../src/platform/files.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("trail-close", async ({ sessionId, cwd, transcriptPath }) => {
  if (!transcriptPath || !isFile(transcriptPath)) return undefined;
  const { startDetached } = await import("../src/platform/bundled.ts");
  startDetached("worker-trail-close", [sessionId, cwd, transcriptPath]);
  return undefined;
});
