// What the user is told of a compile.
import { asObject } from "../platform/json.ts";
import { counted } from "../platform/text.ts";
import { checksPath } from "../rulebook/checks-file.ts";
import { howChecked } from "../rulebook/explain.ts";
import { within } from "../rulebook/homes.ts";
import { isEdited } from "./checks-document.ts";
import { tryOnHistory } from "./history.ts";
import { type Job, type Known, ruleOf } from "./job.ts";

interface CompiledCheck {
  id: string;
  path?: string;
  line?: number;
  text?: string;
  checked_by: "code" | "question" | "reading";
  /** The check in plain words. */
  how?: string;
  /** In how many of the past sessions it has a finding, or only a lead. */
  hits: { findings: number; leads: number };
  /** Why its check was dropped. */
  dropped?: string;
  /** Set where a person edited the check and its passage has since changed. */
  outdated?: boolean;
}

export interface Outcome {
  summary: string;
  files: string[];
  sessions: number;
  checks: CompiledCheck[];
  /** Obligations that were not taken at all, each with the reason. */
  refused: string[];
  /** Whether the model has yet to see the hits and faults of some checks. */
  review_due: boolean;
  cost_usd?: number;
}

function checkedBy({ entry: { use } }: Known): CompiledCheck["checked_by"] {
  return use ? ("ask" in asObject(use.options) ? "question" : "code") : "reading";
}

function summaryOf(checks: CompiledCheck[]): string {
  const count = (kind: CompiledCheck["checked_by"]): number =>
    checks.filter((check) => check.checked_by === kind).length;
  return `${counted(checks.length, "obligation")}: ${count("code")} checked by code, ${count("question")} by the auditor at marked moments, ${count("reading")} left to its reading`;
}

export function outcomeOf(job: Job, transcripts: string[], refused: string[] = []): Outcome {
  const known = job.known.filter(({ entry, at }) => at ?? !entry.source);
  const rules = new Map(known.map((each) => [each, ruleOf(each)]));
  const { hits, sessions } = tryOnHistory(
    [...rules.values()].flatMap((rule) => rule ?? []),
    transcripts,
  );
  const checks = known.map((each): CompiledCheck => {
    const { entry, at, due } = each;
    const rule = rules.get(each);
    const leads = hits.get(entry.id)?.filter(({ doubt }) => doubt).length ?? 0;
    return {
      id: entry.kind === "builtin" && entry.use ? entry.use.check : entry.id,
      path: at?.source.path,
      line: at?.line,
      text: entry.text,
      checked_by: checkedBy(each),
      how:
        rule &&
        howChecked(rule)
          .join("; ")
          .replace(/^code: /, ""),
      hits: { findings: (hits.get(entry.id)?.length ?? 0) - leads, leads },
      dropped: entry.dropped?.why,
      outdated: (due && isEdited(entry)) || undefined,
    };
  });
  const files = (["project", "user"] as const).flatMap((owner) =>
    job.checks[owner] ? checksPath(owner, job.root) : [],
  );
  return {
    summary: summaryOf(checks),
    files: files.map((path) => within(job.root, path) ?? path),
    sessions,
    checks,
    refused,
    review_due: job.stage === "review",
  };
}

function checkLines({ id, path, line, text, how, hits, dropped, outdated }: CompiledCheck, sessions: number): string[] {
  const seen = [
    hits.findings > 0 && `broken in ${hits.findings}`,
    hits.leads > 0 && `a question in ${hits.leads}`,
  ].filter(Boolean);
  return [
    `${text ?? id}  (${path ? `${path}:${line}, ` : ""}${id})`,
    ...(how ? [`  ${how}`] : []),
    ...(how && sessions > 0
      ? [`  ${seen.join(" and ") || "no hit in any"} of your ${counted(sessions, "session")}`]
      : []),
    ...(dropped ? [`  its check was dropped: ${dropped}`] : []),
    ...(outdated ? ["  you edited this check and its passage has changed, so it only raises questions"] : []),
  ];
}

function closingLines({ summary, files, cost_usd }: Outcome): string[] {
  const cost = cost_usd === undefined ? "" : ` It cost $${cost_usd.toFixed(2)}.`;
  return [summary, ...(files.length > 0 ? [`The checks are in ${files.join(" and ")}.${cost}`] : [])];
}

export function outcomeText(outcome: Outcome): string {
  const { checks, sessions, refused } = outcome;
  const group = (heading: string, members: CompiledCheck[]): string[] =>
    members.length > 0
      ? [`${heading}\n\n${members.map((check) => checkLines(check, sessions).join("\n")).join("\n\n")}`]
      : [];
  return [
    ...group(
      "== Checked by code",
      checks.filter((check) => check.checked_by === "code"),
    ),
    ...group(
      "== Put to the auditor at marked moments",
      checks.filter((check) => check.checked_by === "question"),
    ),
    ...group(
      "== Dropped, and left to the auditor's reading",
      checks.filter(({ dropped }) => dropped),
    ),
    ...(refused.length > 0 ? [`== Not taken\n\n${refused.join("\n")}`] : []),
    closingLines(outcome).join("\n"),
  ].join("\n\n");
}
