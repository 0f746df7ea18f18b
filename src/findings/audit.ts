import { resolve } from "node:path";
import { askedKeys, type Choices } from "../config/choices.ts";
import type { Config } from "../config/schema.ts";
import { RulesInForce, type RulesRequest } from "../engine/rules-in-force.ts";
import { SessionChecks } from "../engine/session-checks.ts";
import { Tally } from "../engine/tally.ts";
import type { Rulebook } from "../rulebook/rule.ts";
import { withPrompt } from "../session/given-prompt.ts";
import { SessionStream } from "../session/read.ts";
import { Collector } from "./collector.ts";
import type { AuditResult } from "./result.ts";

export interface AuditRequest extends RulesRequest {
  transcript: string;
  /** The request, for a headless stream that lacks it. */
  prompt?: string;
}

export interface Audit {
  result: AuditResult;
  rulebook: Rulebook;
  config: Config;
  choices: Choices;
  /** The project's root as the transcript spells it. */
  sessionRoot: string;
  prompt?: string;
}

/** The breaches that are not to be reported: the user called them wrong, or said yes to the guard. */
export function dismissedKeys({ dismissals }: Choices, cwd?: string): Set<string | undefined> {
  return new Set([...dismissals.flatMap(({ finding }) => finding ?? []), ...askedKeys(cwd)]);
}

/** Runs the coded checks on one session. It reads, and writes nothing. */
export function runAudit(request: AuditRequest): Audit {
  const transcript = resolve(request.transcript);
  const [collector, tally] = [new Collector(), new Tally()];
  const checks = new SessionChecks((cwd) => new RulesInForce(request, { cwd, format: stream.format }), collector);
  const stream: SessionStream = new SessionStream(
    transcript,
    withPrompt(request.prompt, (event) => {
      if (checks.push(event)) tally.push(event);
    }),
  );
  stream.finish();
  const { engine, source, rulebook } = checks.start();
  engine.endSession();

  const session = { id: tally.facts.sessionId, transcript };
  const found = collector.results(session, rulebook.observed, dismissedKeys(source.choices, source.cwd));
  const rules = rulebook.rules.filter(({ id }) => id !== "unclassified");
  const result: AuditResult = {
    verdict: found.failures.length > 0 ? "deviations" : "none",
    ...found,
    coverage: {
      rules: rules.length,
      checked_by_code: rules.filter(({ checkedBy }) => checkedBy === "code").length,
      compile_due: rulebook.compileDue,
      auditor: "not-run",
      gaps: tally.gapSentences(rules.length),
    },
    session: {
      ...session,
      format: stream.format,
      cwd: source.cwd,
      entrypoint: tally.facts.entrypoint,
      turns: tally.turns,
      calls: tally.calls,
      last_work_line: tally.lastWorkLine,
      uses_memory: tally.usesMemory,
    },
    warnings: rulebook.warnings,
  };
  return {
    result,
    rulebook,
    config: source.config.config,
    choices: source.choices,
    sessionRoot: source.sessionRoot,
    prompt: request.prompt,
  };
}
