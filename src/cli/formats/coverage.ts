import type { AuditResult } from "../../findings/result.ts";
import { counted } from "../../platform/text.ts";

const AUDITOR = { "not-run": "auditor not run", ran: "auditor run", failed: "auditor failed" };

/** The last line of every format, so that silence is not taken for a clean session. */
export function coverageLine({ coverage, leads }: AuditResult): string {
  return `${coverage.checked_by_code} of ${counted(coverage.rules, "rule")} checked by code; ${AUDITOR[coverage.auditor]}; ${counted(leads.length, "lead")}`;
}
