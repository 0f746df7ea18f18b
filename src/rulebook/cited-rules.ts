// The rules that instruction files state, as the grammar and a model read them.
import { keptResult } from "../platform/kept-results.ts";
import { checkById } from "../rules/catalogue.ts";
import { withAliases } from "./aliases.ts";
import { ownerOf } from "./checks-file.ts";
import { type ChecksSource, type CompiledRules, compiledRules } from "./compiled-rules.ts";
import { compileFiles } from "./grammar-rules.ts";
import type { InstructionFile, Rule, Rulebook } from "./rule.ts";

interface Texts {
  files: InstructionFile[];
  checks: ChecksSource[];
  /** The ids of the rules that have a guard. */
  guarded: string[];
}

/** A model's reading of a passage replaces the grammar's, but for a check that the user's guard rests on. */
function withCompiled(grammar: Rule[], compiled: CompiledRules, { files, guarded }: Texts): Rule[] {
  const replaced = new Set(grammar.filter(compiled.covers));
  const taken = new Set([...compiled.rules, ...grammar.filter((rule) => !replaced.has(rule))].map(({ id }) => id));
  const rules = new Map(withAliases(compiled.rules, [...replaced], taken, files).map((rule) => [rule.id, rule]));
  for (const rule of grammar) {
    const twin = rules.get(rule.id);
    const canGuard = twin?.checks.some(({ check, options }) => checkById(check).guards?.(options));
    if (twin ? ownerOf(rule) === "user" && ownerOf(twin) === "project" : !replaced.has(rule)) rules.set(rule.id, rule);
    else if (guarded.includes(rule.id) && !canGuard) {
      const condition = "that a model read this passage otherwise";
      const checks = rule.checks.map((use) => (use.condition ? use : { ...use, condition, unproven: true }));
      rules.set(rule.id, { ...rule, checks, checkedBy: "auditor" });
    }
  }
  return [...rules.values()];
}

export const citedRules = keptResult("rules", (texts: Texts): Omit<Rulebook, "observed"> => {
  const { files, checks } = texts;
  const grammar = compileFiles(files);
  const compiled = compiledRules(files, checks);
  return {
    rules: withCompiled(grammar.rules, compiled, texts),
    off: [...grammar.muted.filter(({ id }) => !compiled.off.some((each) => each.id === id)), ...compiled.off],
    warnings: [...grammar.warnings, ...compiled.unusable],
    unusable: compiled.unusable,
    compileDue: compiled.compileDue,
    superseded: compiled.superseded,
  };
});
