import { projectFolder } from "../src/close/host.ts";
import { guardMayBeOn } from "../src/guard/switch.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("guard", async (input) => {
  const folder = projectFolder(input);
  if (!guardMayBeOn(folder)) return undefined;
  return (await import("../src/guard/guard.ts")).guard(input, folder);
});
