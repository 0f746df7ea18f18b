import { runAudit } from "./audit.ts";
import type { AuditResult } from "./result.ts";

export interface CheckOptions {
  /** The path of a transcript in any supported format. */
  transcript: string;
  /** The project whose rules and config apply. Default: the session's own, where it exists. */
  cwd?: string;
  /** Instruction files to use in place of discovery. */
  ruleFiles?: string[];
  preset?: "all";
  /** Built-in rules to turn on. */
  enable?: string[];
}

/** What `session-audit check --json` prints. It calls no model and writes nothing; it throws on unreadable input. */
export function check(options: CheckOptions): AuditResult {
  return runAudit(options).result;
}
