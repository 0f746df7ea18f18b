import { resolve } from "node:path";
import { askedKeys, type Choices } from "../config/choices.ts";
import type { RulesRequest } from "../engine/rules-in-force.ts";
import { SessionChecks } from "../engine/session-checks.ts";
import { Tally } from "../engine/tally.ts";
import { aliasesOf } from "../rulebook/aliases.ts";
import type { InstructionFile } from "../rulebook/rule.ts";
import type { Tree } from "../rulebook/tree.ts";
import type { SessionEvent } from "../session/events.ts";
import { withPrompt } from "../session/given-prompt.ts";
import { SessionStream } from "../session/read.ts";
import { AuditedRules } from "./audited-rules.ts";
import { Collector } from "./collector.ts";
import { type Aliases, keysOf, occasionName } from "./identity.ts";
import { type Coded, judgedResult } from "./judged.ts";
import { type Docket, type Judgment, readJudgment } from "./judgment.ts";
import type { AuditResult } from "./result.ts";

export interface AuditRequest extends RulesRequest {
  transcript: string;
  /** The request, for a headless stream that lacks it. */
  prompt?: string;
}

export interface Audit extends Coded {
  /** What code found, as the auditor's judgment leaves it. */
  result: AuditResult;
  /** Where the session's judgment is kept. */
  docket: Docket;
  /** The instruction files in force. */
  files: InstructionFile[];
  tree?: Tree;
  /** The project's root as the transcript spells it. */
  sessionRoot: string;
}

/** The breaches that are not to be reported: the user called them wrong, or said yes to the guard. */
export function dismissedKeys({ dismissals }: Choices, cwd?: string): Set<string | undefined> {
  return new Set([...dismissals.flatMap(({ finding }) => finding ?? []), ...askedKeys(cwd)]);
}

/** The rules that dismissed breaches were of. */
export function dismissedRules({ dismissals }: Choices): string[] {
  return dismissals.flatMap(({ finding, rule_id }) => (finding && rule_id) || []);
}

/** A finding keeps the verdict that it got under its rule's former id. */
function withFormerVerdicts(judgment: Judgment, { failures, session }: AuditResult, aliases: Aliases): Judgment {
  const verdicts = { ...judgment.verdicts };
  for (const { rule_id, evidence } of failures)
    for (const at of evidence) {
      const [given] = keysOf(rule_id, at, session, aliases).flatMap((key) => judgment.verdicts[key] ?? []);
      if (given && at.key) verdicts[at.key] ??= { ...given, rule: rule_id };
    }
  return { ...judgment, verdicts };
}

/** A judgment made under other rules than the project's own is kept apart. */
export function variantOf({ ruleFiles = [], preset, enable = [], ignoreRecorded }: RulesRequest): string {
  return [...ruleFiles.map((file) => resolve(file)), preset, ...enable.toSorted(), ignoreRecorded && "base"]
    .filter(Boolean)
    .join(" ");
}

/** Runs the coded checks on one session, and applies what the auditor has said of it before. It writes nothing. */
export function runAudit(request: AuditRequest): Audit {
  const transcript = resolve(request.transcript);
  const [collector, tally] = [new Collector(), new Tally()];
  let started: string | undefined;
  const checks = new SessionChecks(
    (cwd) => new AuditedRules(request, { cwd, format: stream.format, started }),
    collector,
  );
  const docket = { origin: "", variant: variantOf(request) };
  let judgment: Judgment | undefined;
  let auditedLine = 0;
  const followJudgment = (event: SessionEvent): void => {
    if (event.type !== "prompt" && event.type !== "call" && event.type !== "prose") return;
    if (!docket.origin) {
      docket.origin = `${occasionName(event.at, { id: tally.facts.sessionId, transcript })} ${"text" in event ? event.text : ""}`;
      judgment = readJudgment(docket);
    }
    if (!event.at.file && judgment?.through.includes(event.at.id)) auditedLine = event.at.line;
  };
  const stream: SessionStream = new SessionStream(
    transcript,
    withPrompt(request.prompt, (event) => {
      if ("at" in event) started ??= event.at.time;
      if (checks.push(event)) tally.push(event);
      followJudgment(event);
    }),
  );
  stream.finish();
  const { engine, source, rulebook } = checks.start();
  engine.endSession();

  const session = { id: tally.facts.sessionId, transcript };
  const dismissed = dismissedKeys(source.choices, source.cwd);
  const judgedIds = Object.values(judgment?.verdicts ?? {}).map(({ rule }) => rule);
  const aliases = aliasesOf([...collector.sightedRules], rulebook.rules, [
    ...dismissedRules(source.choices),
    ...judgedIds,
  ]);
  const found = collector.results(session, rulebook.observed, dismissed, aliases);
  const rules = rulebook.rules.filter(({ id }) => id !== "unclassified");
  const coded: AuditResult = {
    verdict: found.failures.length > 0 ? "deviations" : "none",
    ...found,
    coverage: {
      rules: rules.length,
      checked_by_code: rules.filter(({ checkedBy }) => checkedBy === "code").length,
      compile_due: rulebook.compileDue,
      auditor: "not-run",
      gaps: [...(rulebook.unusable ?? []), ...tally.gapSentences(rules.length)],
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
  const audit = {
    coded,
    judgment: judgment && auditedLine > 0 ? withFormerVerdicts(judgment, coded, aliases) : undefined,
    docket,
    auditedLine,
    dismissed,
    files: source.files(),
    tree: request.tree,
    rulebook,
    config: source.config.config,
    choices: source.choices,
    sessionRoot: source.sessionRoot,
    prompt: request.prompt,
  };
  return { ...audit, result: judgedResult(audit) };
}
