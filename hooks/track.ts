import { runHook } from "../src/platform/hook.ts";
import { monitorConfig } from "../src/tracking/pack.ts";

runHook("track", async (input) => {
  if (!input.sessionId || !(await monitorConfig(input.cwd))?.packs.monitors) return undefined;
  const { trackCall } = await import("../src/tracking/track.ts");
  await trackCall(input, process.env, Date.now());
  return undefined;
});
