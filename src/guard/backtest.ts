import { readChoices } from "../config/choices.ts";
import { sessionRootOf } from "../engine/rules-in-force.ts";
import { type RuleSource, SessionChecks } from "../engine/session-checks.ts";
import { Tally } from "../engine/tally.ts";
import { dismissedKeys, dismissedRules } from "../findings/audit.ts";
import { Collector } from "../findings/collector.ts";
import type { Evidence } from "../findings/result.ts";
import { UserError } from "../platform/errors.ts";
import { aliasesOf } from "../rulebook/aliases.ts";
import type { Rule, Rulebook } from "../rulebook/rule.ts";
import { readSession } from "../session/read.ts";

export interface Backtest {
  rule_id: string;
  session_count: number;
  /** Why each unreadable transcript was left out. */
  skipped: string[];
  stopped: (Evidence & { transcript: string })[];
}

/** What the guard would have stopped, had today's rule been guarded in each of these sessions. */
export function backtest(
  rule: Rule,
  cwd: string,
  transcripts: string[],
  progress: (done: number, total: number) => void,
): Backtest {
  const result: Backtest = { rule_id: rule.id, session_count: 0, skipped: [], stopped: [] };
  const choices = readChoices(cwd);
  const settled = dismissedKeys(choices, cwd);
  const aliases = aliasesOf([rule], [rule], dismissedRules(choices));
  const source = (sessionCwd: string = cwd): RuleSource => ({
    sessionRoot: sessionRootOf(sessionCwd),
    note: (): boolean => false,
    rulebook: (): Rulebook => ({ rules: [rule], observed: [], off: [], warnings: [] }),
  });
  transcripts.forEach((transcript, index) => {
    const collector = new Collector();
    const checks = new SessionChecks(source, collector);
    const tally = new Tally();
    try {
      readSession(transcript, (event) => checks.push(event) && tally.push(event));
      checks.start().engine.endSession();
      result.session_count += 1;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      result.skipped.push(error.message);
    }
    const { failures } = collector.results({ id: tally.facts.sessionId, transcript }, [], settled, aliases);
    for (const evidence of failures.flatMap((finding) => finding.evidence)) {
      // A fork repeats its parent's calls.
      settled.add(evidence.key);
      result.stopped.push({ ...evidence, transcript });
    }
    progress(index + 1, transcripts.length);
  });
  return result;
}
