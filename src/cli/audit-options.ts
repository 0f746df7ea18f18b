import { type Command, Option } from "commander";
import type { RulesRequest } from "../engine/rules-in-force.ts";
import { type Audit, runAudit } from "../findings/audit.ts";
import { UserError } from "../platform/errors.ts";
import { readNamedText } from "../platform/files.ts";
import type { RuleFlags } from "../rulebook/load.ts";
import { repeated, workingFolder } from "./define.ts";
import { namedTranscript } from "./named-transcript.ts";
import { warn } from "./output.ts";

export interface RuleOptions {
  cwd?: string;
  rules?: string[];
  preset?: "all";
  enable?: string[];
  json?: boolean;
}

export interface AuditOptions extends RuleOptions {
  answer?: string;
  prompt?: string;
}

export function withRuleOptions(command: Command): Command {
  return command
    .option("--cwd <dir>", "the project whose rules and config apply")
    .option("--rules <file>", "use this instruction file in place of discovery (repeatable)", repeated)
    .addOption(new Option("--preset <name>", "turn on every built-in rule").choices(["all"]))
    .option("--enable <id>", "turn on one built-in rule (repeatable)", repeated);
}

export function withAuditOptions(command: Command): Command {
  return withRuleOptions(command)
    .option("--prompt <text>", "the request, for a headless stream that lacks it")
    .option("--answer <file>", "verify an auditor's answer and merge it in");
}

export function ruleFlags({ rules, preset, enable }: RuleOptions): RuleFlags {
  return { ruleFiles: rules, preset, enable };
}

export async function auditFromOptions(
  word: string | undefined,
  options: AuditOptions,
  rules?: RulesRequest,
): Promise<Audit> {
  const cwd = options.cwd === undefined ? undefined : workingFolder(options);
  const audit = runAudit({
    transcript: namedTranscript(word, workingFolder(options)),
    cwd,
    prompt: options.prompt,
    ...ruleFlags(options),
    ...rules,
  });
  for (const warning of audit.result.warnings) warn(warning);
  if (!options.answer) return audit;
  const { withAnswerText } = await import("../auditor/answer.ts");
  const merged = withAnswerText(audit, readNamedText(options.answer));
  if ("problem" in merged)
    throw new UserError(
      `${options.answer} is not an auditor's answer: ${merged.problem}`,
      "`session-audit brief` shows the form",
    );
  return merged.audit;
}
