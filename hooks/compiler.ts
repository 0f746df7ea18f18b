import { projectFolder } from "../src/close/host.ts";
import { guideCompiler } from "../src/compile/in-host.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("compiler", (input) => guideCompiler(input, projectFolder(input)));
