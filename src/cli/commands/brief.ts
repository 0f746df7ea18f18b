import type { Command } from "commander";
import { writeBrief } from "../../auditor/brief.ts";
import { estimateTokens } from "../../platform/text.ts";
import { type AuditOptions, auditFromOptions, withAuditOptions } from "../audit-options.ts";
import { defineCommand } from "../define.ts";
import { respond } from "../output.ts";

export function register(program: Command): void {
  const command = defineCommand(program, {
    usage: "brief [transcript]",
    summary: "Print what the auditor is given; `check --answer` takes its reply",
    example: "brief session.jsonl > brief.md",
  });
  withAuditOptions(command).action((transcript: string | undefined, options: AuditOptions) => {
    const brief = writeBrief(auditFromOptions(transcript, options));
    respond(options, { brief, tokens: estimateTokens(brief) }, () => brief.trimEnd());
  });
}
