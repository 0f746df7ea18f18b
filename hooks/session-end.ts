import { endSession } from "../src/close/session-end.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("session-end", endSession);
