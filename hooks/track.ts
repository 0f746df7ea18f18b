import { monitorConfig } from "../src/monitors/tracking/pack.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("track", async (input) => {
  if (!input.sessionId || !(await monitorConfig(input.cwd))?.packs.monitors) return undefined;
  const { trackCall } = await import("../src/monitors/tracking/track.ts");
  await trackCall(input, process.env, Date.now());
  return undefined;
});
