// The excerpt of a breach: as it was kept when the breach was routed, else from its transcript, else from the history.
import { type AuditRequest, runAudit } from "../findings/audit.ts";
import { keysOf } from "../findings/identity.ts";
import { readAllJudgments } from "../findings/judgment.ts";
import { auditsThatShowed } from "../findings/shown.ts";
import { UserError } from "../platform/errors.ts";
import { isFile } from "../platform/files.ts";
import { redact } from "../platform/redact.ts";
import { type Excerpt, excerptsOf, keptExcerpts } from "../routing/excerpts.ts";
import type { Digest } from "./digest.ts";
import { keysInJudgment, keysInSession, sessionsAsJudged } from "./known-keys.ts";

function fromTranscript(request: AuditRequest, keys: string[]): Excerpt[] {
  if (!isFile(request.transcript)) return [];
  try {
    return excerptsOf(runAudit(request), (own) => own.some((key) => keys.includes(key)));
  } catch (error) {
    // A file that was named to `check` may be gone by now.
    if (error instanceof UserError) return [];
    throw error;
  }
}

function fromHistory(digest: Digest): Excerpt[] {
  return digest.stretches
    .flatMap(({ breaches }) => breaches)
    .flatMap((breach): Excerpt[] => {
      const rule = digest.rules.find(({ id }) => id === breach.rule);
      if (!rule) return [];
      const { time, moment, description, line, file, quote = "" } = breach;
      const ruleFields = { rule_id: rule.id, rule_text: redact(rule.text), rule_path: rule.path, rule_line: rule.line };
      const session = { session_id: digest.id, transcript: digest.transcript, cwd: digest.cwd };
      const place = { time, moment, description, line, file, quote, context: [], steps: [] };
      return [{ keys: keysOf(rule.id, breach, digest), kind: "failure", ...ruleFields, ...session, ...place }];
    });
}

/** In the order of `keys`, without those of which nothing is known. Each source is asked only for what is missing. */
export async function findExcerpts(keys: string[], cwd: string): Promise<Excerpt[]> {
  const found = keptExcerpts(keys);
  const excerptOf = (key: string): Excerpt | undefined => found.find((excerpt) => excerpt.keys.includes(key));
  const missing = (): string[] => keys.filter((key) => !excerptOf(key));
  const hasMissing = (held: string[]): boolean => missing().some((key) => held.includes(key));
  const read = (request: AuditRequest): void => {
    if (missing().length > 0) found.push(...fromTranscript(request, missing()));
  };
  auditsThatShowed(missing()).forEach(read);
  if (missing().length > 0)
    for (const judgment of readAllJudgments().filter((each) => hasMissing(keysInJudgment(each))))
      for (const { transcript } of judgment.sessions) read({ transcript, cwd: judgment.cwd });
  if (missing().length > 0)
    for (const { digest } of await sessionsAsJudged(cwd)) {
      if (!hasMissing(keysInSession(digest))) continue;
      read({ transcript: digest.transcript, cwd: digest.cwd });
      found.push(...fromHistory(digest));
    }
  return [...new Set(keys.flatMap((key) => excerptOf(key) ?? []))];
}
