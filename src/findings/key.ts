import { shortHash } from "../platform/hash.ts";

/** The short name by which `check` shows a breach and `dismiss` takes it. */
export function findingKey(ruleId: string, evidenceId: string): string {
  return shortHash(`${ruleId} ${evidenceId}`).slice(-8);
}
