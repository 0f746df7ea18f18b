import { noteRequest } from "../src/close/request.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("audit-request", noteRequest);
