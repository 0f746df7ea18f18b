// `check` alone, for a bundle half the size of the whole program.
import { register } from "./commands/check.ts";
import { runProgram } from "./program.ts";

runProgram({ check: async () => ({ register }) });
