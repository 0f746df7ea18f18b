import { sendToAudit } from "../src/close/pre-close.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("pre-close", sendToAudit);
