import { type Command, Option } from "commander";
import { type AuditOptions, auditFromOptions, withAuditOptions } from "../audit-options.ts";
import { defineCommand } from "../define.ts";
import { asMarkdown } from "../formats/markdown.ts";
import { asText } from "../formats/text.ts";
import { respond, warn } from "../output.ts";

interface CheckOptions extends AuditOptions {
  format: "text" | "json" | "markdown";
  auditor?: boolean;
}

export function register(program: Command): void {
  const command = defineCommand(program, {
    usage: "check [transcript]",
    summary: "Check a session against its rules (default: the current or latest session)",
    example: "check session.jsonl --rules CLAUDE.md",
    exits: "0 no deviation; 1 deviations",
  });
  withAuditOptions(command)
    .addOption(new Option("--format <name>", "how to print").choices(["text", "json", "markdown"]).default("text"))
    .addOption(
      new Option("--auditor", "also run the auditor, with the model that `analyzer` in your config names").conflicts(
        "answer",
      ),
    )
    .action(async (transcript: string | undefined, options: CheckOptions) => {
      const audit = auditFromOptions(transcript, options);
      const result = options.auditor
        ? await (await import("../../auditor/headless.ts")).runAuditor(audit)
        : audit.result;
      for (const warning of result.warnings.slice(audit.result.warnings.length)) warn(warning);
      process.exitCode = result.failures.length > 0 ? 1 : 0;
      respond(
        { json: options.json || options.format === "json" },
        result,
        options.format === "markdown" ? asMarkdown : asText,
      );
    });
}
