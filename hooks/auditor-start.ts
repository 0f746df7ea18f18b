import { briefAuditor } from "../src/close/auditor-start.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("auditor-start", briefAuditor);
