// Checks sessions and decides whether they pass. The command and the GitHub Action both run this.
import { loadConfig } from "../../config/load.ts";
import type { RulesRequest } from "../../engine/rules-in-force.ts";
import type { AuditResult } from "../../findings/result.ts";
import { UserError } from "../../platform/errors.ts";
import { isFolder } from "../../platform/files.ts";
import { within } from "../../rulebook/homes.ts";
import { DISK } from "../../rulebook/tree.ts";
import { type AuditOptions, auditFromOptions } from "../audit-options.ts";
import { workingFolder } from "../define.ts";
import { namedTranscript } from "../named-transcript.ts";
import { warn } from "../output.ts";
import { showProgress } from "../progress.ts";
import { CommitTree } from "./commit-tree.ts";
import type { FailOn } from "./fail-on.ts";
import { type RuleEdit, ruleEdits } from "./rule-edits.ts";
import { surveyRun } from "./survey.ts";

export interface GateOptions extends AuditOptions {
  failOn: FailOn;
  rulesFrom?: string;
  auditor?: boolean;
  maxCost?: number;
}

export interface Checked {
  result: AuditResult;
  /** Why the run or its check is not whole. Looked for only where that fails the gate. */
  incomplete: string[];
  /** They are among the result's observations too. */
  edits: RuleEdit[];
  /** Why the session fails, one sentence each. None where it passes. */
  causes: string[];
}

export interface Gate {
  failOn: FailOn;
  sessions: Checked[];
  unreadable: { transcript: string; reason: string }[];
}

/** A linked worktree also reads the main one's config, which is the project's all the same and not the commit's. */
function rulesOf(base: CommitTree, cwd: string): RulesRequest {
  const config = loadConfig(cwd, ({ path, owner }) => {
    if (owner !== "project") return DISK.read(path);
    return within(base.root, path) === undefined ? undefined : base.read(path);
  });
  return { cwd, config, tree: base, ignoreRecorded: true };
}

function causesOf({ result, incomplete, edits }: Omit<Checked, "causes">, failOn: FailOn): string[] {
  return [
    ...result.failures
      .filter(({ severity }) => failOn.severities.includes(severity))
      .map(({ rule_id, severity }) => `${rule_id} (${severity}) was broken`),
    ...incomplete,
    ...(failOn.ruleEdit ? edits.map(({ description }) => description) : []),
  ];
}

async function checkSession(word: string | undefined, options: GateOptions): Promise<Checked> {
  const { failOn, rulesFrom } = options;
  const transcript = namedTranscript(word, workingFolder(options));
  const survey = failOn.incomplete || rulesFrom !== undefined ? surveyRun(transcript) : undefined;
  const cwd = options.cwd === undefined && survey?.cwd && isFolder(survey.cwd) ? survey.cwd : workingFolder(options);
  const base = rulesFrom === undefined ? undefined : new CommitTree(rulesFrom, cwd);
  const audit = await auditFromOptions(transcript, options, base && rulesOf(base, cwd));
  const audited = options.auditor
    ? (await (await import("../../auditor/headless.ts")).runAuditor(audit, options.maxCost)).result
    : audit.result;
  for (const warning of audited.warnings.slice(audit.result.warnings.length)) warn(warning);

  const edits = base && survey ? ruleEdits(survey.changes, base, audit.sessionRoot) : [];
  const result = { ...audited, observations: [...edits, ...audited.observations] };
  const unaudited = result.coverage.auditor === "failed" ? ["the auditor failed"] : [];
  const checked = {
    result,
    edits,
    incomplete:
      failOn.incomplete && survey ? [...survey.incomplete, ...(audit.rulebook.unusable ?? []), ...unaudited] : [],
  };
  return { ...checked, causes: causesOf(checked, failOn) };
}

/** With no word, checks the current or latest session. Among several, one that cannot be read costs only itself. */
export async function runGate(words: string[], options: GateOptions): Promise<Gate> {
  const gate: Gate = { failOn: options.failOn, sessions: [], unreadable: [] };
  if (words.length <= 1) return { ...gate, sessions: [await checkSession(words[0], options)] };
  const distinct = [...new Set(words)];
  const progress = showProgress(options.auditor ? "Auditing sessions" : "Checking sessions");
  for (const [index, word] of distinct.entries()) {
    try {
      gate.sessions.push(await checkSession(word, options));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      gate.unreadable.push({ transcript: word, reason: error.message });
    }
    progress(index + 1, distinct.length);
  }
  return gate;
}

export function exitCodeOf({ sessions, unreadable }: Gate): 0 | 1 | 2 {
  if (unreadable.length > 0) return 2;
  return sessions.some(({ causes }) => causes.length > 0) ? 1 : 0;
}
