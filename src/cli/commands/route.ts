import type { Command } from "commander";
import { keepVerdicts } from "../../auditor/answer.ts";
import { withDetails } from "../../close/close-line.ts";
import { type Closed, finishAudit, finishWithoutTranscript } from "../../close/finish.ts";
import { commandSubject } from "../../close/subject.ts";
import { type AuditOptions, auditFromOptions, withAuditOptions } from "../audit-options.ts";
import { defineCommand, workingFolder } from "../define.ts";
import { respond } from "../output.ts";

async function route(word: string | undefined, options: AuditOptions): Promise<Closed> {
  const { sessionId, transcript } = commandSubject(word, workingFolder(options));
  if (!transcript) return finishWithoutTranscript("command", sessionId);
  const audit = await auditFromOptions(transcript, options);
  if (options.answer) await keepVerdicts(audit);
  return finishAudit(audit, { trigger: "command", sessionId, auditor: audit.result.coverage.auditor });
}

export function register(program: Command): void {
  const command = defineCommand(program, {
    usage: "route [transcript]",
    summary: "Check a session (a path, an id or `last`) and file each finding as an issue or a backlog item",
    example: "route last",
  });
  withAuditOptions(command).action(async (word: string | undefined, options: AuditOptions) => {
    const { line, details = [], request, record } = await route(word, options);
    const { verdict, routed, already_routed, recovered } = record;
    respond(options, { line, details, verdict, routed, already_routed, recovered, request }, withDetails);
  });
}
