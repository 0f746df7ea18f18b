import { type Command, Option } from "commander";
import { type AuditOptions, auditFromOptions, withAuditOptions } from "../cli/audit-options.ts";
import { defineCommand } from "../cli/define.ts";
import { respond } from "../cli/output.ts";
import { asMarkdown } from "../formats/markdown.ts";
import { asText } from "../formats/text.ts";

interface CheckOptions extends AuditOptions {
  format: "text" | "json" | "markdown";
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
    .action((transcript: string | undefined, options: CheckOptions) => {
      const { result } = auditFromOptions(transcript, options);
      process.exitCode = result.failures.length > 0 ? 1 : 0;
      respond(
        { json: options.json || options.format === "json" },
        result,
        options.format === "markdown" ? asMarkdown : asText,
      );
    });
}
