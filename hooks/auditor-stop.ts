import { takeAnswer } from "../src/close/auditor-stop.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("auditor-stop", takeAnswer);
