import type { Command } from "commander";
import { counted } from "../../../platform/text.ts";
import { positiveInteger } from "../../define.ts";
import { warn } from "../../output.ts";

export interface WindowOptions {
  cwd?: string;
  days?: number;
  json?: boolean;
}

export const CWD_OPTION = ["--cwd <dir>", "the project (default: the current one)"] as const;
export const BACKFILL_HINT = "`session-audit ledger backfill --apply` adds past sessions.";

export function withWindow(command: Command): Command {
  return command.option(...CWD_OPTION).option("--days <n>", "only the last so many days", positiveInteger);
}

export function warnOfUnreadable(lines: number): void {
  if (lines > 0) warn(`skipped ${counted(lines, "unreadable line")}. \`session-audit ledger validate\` says why`);
}
