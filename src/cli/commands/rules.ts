import type { Command } from "commander";
import { clip, counted } from "../../platform/text.ts";
import { findRule, howChecked } from "../../rulebook/explain.ts";
import { loadRulebook } from "../../rulebook/load.ts";
import type { Rule, Rulebook } from "../../rulebook/rule.ts";
import { type RuleOptions, ruleFlags, withRuleOptions } from "../audit-options.ts";
import { defineCommand, workingFolder } from "../define.ts";
import { COMPILE_HINTS } from "../formats/shared.ts";
import { paint, respond, warn } from "../output.ts";

const sourceOf = ({ path, line }: Rule): string => (line ? `${path}:${line}` : "built in");

function rulebookFor(options: RuleOptions): Rulebook {
  const rulebook = loadRulebook({ cwd: workingFolder(options), ...ruleFlags(options) });
  for (const warning of rulebook.warnings) warn(warning);
  return rulebook;
}

function asJson(rule: Rule): object {
  const { id, path, line = null, text, context, checkedBy, scope, severity, fix, checks, binding } = rule;
  return {
    id,
    path,
    line,
    text,
    checked_by: checkedBy,
    how: howChecked(rule),
    context,
    scope,
    severity,
    fix,
    checks,
    applies_to: binding,
  };
}

function listing({ rules, compileDue }: Rulebook): string {
  if (rules.length === 0)
    return "No rules were found. Write some in CLAUDE.md, or try the built-in ones with --preset all.";
  const entries = rules.map((rule) => {
    const how = howChecked(rule).map((line) => `\n  ${paint(rule.checkedBy === "code" ? "green" : "dim", line)}`);
    return `${paint("bold", rule.id)}  ${paint("dim", sourceOf(rule))}\n  ${clip(rule.text, 160)}${how.join("")}`;
  });
  const coded = rules.filter(({ checkedBy }) => checkedBy === "code").length;
  return [
    ...entries,
    `${counted(rules.length, "rule")}: ${coded} checked by code, ${rules.length - coded} by the auditor`,
    ...(compileDue ? [COMPILE_HINTS[compileDue]] : []),
  ].join("\n\n");
}

function explanation(rule: Rule): string {
  const { binding } = rule;
  const rows = [
    ["rule", rule.text],
    ["context", rule.context],
    ["source", sourceOf(rule)],
    ["only for", binding && [binding.folder && `${binding.folder}/`, ...(binding.globs ?? [])].join(" ").trim()],
    ["status", rule.reason],
    ...howChecked(rule).map((how) => ["checked", how]),
    ["severity", rule.severity],
    ["scope", `${rule.scope}: ${rule.scopeBasis}`],
    ["fix", rule.fix],
  ];
  return [
    paint("bold", rule.id),
    ...rows.flatMap(([name = "", value]) => (value ? `  ${name.padEnd(9)}${value}` : [])),
  ].join("\n");
}

export function register(program: Command): void {
  const rules = defineCommand(program, {
    usage: "rules",
    summary: "List the rules in force, and how each is checked",
    example: "rules --rules CLAUDE.md",
  });
  withRuleOptions(rules).action((options: RuleOptions) => {
    const rulebook = rulebookFor(options);
    respond(options, { rules: rulebook.rules.map(asJson), off: rulebook.off, compile_due: rulebook.compileDue }, () =>
      listing(rulebook),
    );
  });

  const explain = defineCommand(rules, {
    usage: "explain <id>",
    summary: "Show one rule whole",
    example: "rules explain ai-attribution",
  });
  withRuleOptions(explain).action((id: string) => {
    const options = explain.optsWithGlobals<RuleOptions>();
    const rule = findRule(rulebookFor(options), id);
    respond(options, asJson(rule), () => explanation(rule));
  });
}
