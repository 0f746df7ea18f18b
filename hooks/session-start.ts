import { startSession } from "../src/close/session-start.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("session-start", startSession);
