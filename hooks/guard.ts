import { projectFolder } from "../src/close/host.ts";
import { guardMayBeOn } from "../src/guard/switch.ts";
import { reuseCompiledCode } from "../src/platform/compiled-code.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("guard", async (input) => {
  const folder = projectFolder(input);
  if (!guardMayBeOn(folder)) return undefined;
  reuseCompiledCode();
  return (await import("../src/guard/guard.ts")).guard(input, folder);
});
