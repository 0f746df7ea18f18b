import type { InstructionFile, Rule, Rulebook } from "./rule.ts";

export function compileFiles(_files: InstructionFile[]): { rules: Rule[]; muted: Rulebook["off"] } {
  return { rules: [], muted: [] };
}
