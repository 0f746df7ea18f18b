import type { Command } from "commander";
import { writeParts } from "../../auditor/brief.ts";
import { UserError } from "../../platform/errors.ts";
import { counted, estimateTokens } from "../../platform/text.ts";
import { type AuditOptions, auditFromOptions, withAuditOptions } from "../audit-options.ts";
import { defineCommand, positiveInteger } from "../define.ts";
import { respond, warn } from "../output.ts";

export function register(program: Command): void {
  const command = defineCommand(program, {
    usage: "brief [transcript]",
    summary: "Print what the auditor is given; `check --answer` takes its reply",
    example: "brief session.jsonl > brief.md",
  });
  withAuditOptions(command)
    .option("--part <number>", "print only this part of a long session", positiveInteger)
    .action(async (transcript: string | undefined, options: AuditOptions & { part?: number }) => {
      const parts = writeParts(await auditFromOptions(transcript, options), true).map(({ brief }) => ({
        brief,
        tokens: estimateTokens(brief),
      }));
      const chosen = parts[(options.part ?? 1) - 1];
      if (!chosen) throw new UserError(`This session has ${counted(parts.length, "part")}`);
      if (parts.length > 1 && !options.part)
        warn(
          `This session is audited in ${parts.length} parts. --part prints one, and --answer takes a JSON list of their answers`,
        );
      const shown = options.part ? [chosen] : parts;
      respond(options, { ...chosen, parts }, () => shown.map(({ brief }) => brief.trimEnd()).join("\n\n"));
    });
}
