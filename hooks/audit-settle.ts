import { handoffFiles } from "../src/close/paths.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("audit-settle", async (input) =>
  handoffFiles(input.sessionId).length > 0 ? (await import("../src/close/settle.ts")).showCloseLine(input) : undefined,
);
