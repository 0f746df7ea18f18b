// All that advice rests on: today's files and rules, and what past sessions left behind.
import { allInstructionFiles } from "../compile/job.ts";
import { type Choices, readChoices } from "../config/choices.ts";
import { type KeptJudgment, readAllJudgments } from "../findings/judgment.ts";
import type { GuardedRule } from "../guard/modes.ts";
import { guardsToday } from "../guard/standing.ts";
import { isFolder } from "../platform/files.ts";
import { findProject, folderNow } from "../platform/project.ts";
import { type ReportRequest, reportOn } from "../report/build.ts";
import { type Gathered, gather, oneEach, type Session } from "../report/gather.ts";
import type { Report } from "../report/report.ts";
import type { ChecksFile } from "../rulebook/checks-file.ts";
import { readChecksFile } from "../rulebook/compiled-rules.ts";
import { loadRulebook, type RuleFlags } from "../rulebook/load.ts";
import type { InstructionFile, Rulebook } from "../rulebook/rule.ts";
import { belongsToProject } from "../session/locate.ts";

export interface Grounds {
  root: string;
  files: InstructionFile[];
  rulebook: Rulebook;
  guards: GuardedRule[];
  checks: ChecksFile[];
  choices: Choices;
  report: Report;
  /** Oldest first. Exports bring none, and no judgments. */
  sessions: Session[];
  judgments: KeptJudgment[];
}

type Today = Omit<Grounds, "report" | "sessions" | "judgments">;

function today(cwd: string, flags: RuleFlags = {}): Today {
  const root = findProject(cwd).worktree;
  const choices = readChoices(root);
  const { files } = allInstructionFiles(root);
  const rulebook = loadRulebook({ ...flags, cwd: root, choices, files });
  const guards = guardsToday(root).rules;
  const checks = (["project", "user"] as const).flatMap((owner) => readChecksFile(owner, root) ?? []);
  return { root, files, rulebook, guards, checks, choices };
}

/** A named folder with none of the project's own sessions is taken to hold those of another machine's checkout. */
async function ownSessions(request: ReportRequest): Promise<{ gathered: Gathered; scope: ReportRequest }> {
  const own = await gather(request);
  if (own.sessions.length > 0 || request.transcripts === undefined) return { gathered: own, scope: request };
  const scope = { ...request, all: true, rulesOf: request.cwd };
  const all = await gather(scope);
  const sessions = all.sessions.filter(({ digest }) => !isFolder(digest.folder ?? ""));
  return { gathered: { ...all, sessions }, scope };
}

export async function localGrounds(request: ReportRequest): Promise<Grounds> {
  const { gathered, scope } = await ownSessions(request);
  const { since = "", until } = request;
  const isInView = (time: string = ""): boolean => time >= since && time.slice(0, 10) <= (until ?? time);
  const sessions = oneEach(gathered.sessions).filter(({ digest }) => isInView(digest.started));
  const transcripts = new Set(sessions.map(({ digest }) => digest.transcript));
  const project = findProject(request.cwd).root;
  // The auditor's notes outlive a transcript that no report has read.
  const isOurs = ({ cwd, sessions: audited }: KeptJudgment): boolean =>
    audited.some(({ transcript }) => transcripts.has(transcript)) ||
    (cwd !== undefined && belongsToProject(folderNow(cwd), project) && audited.some(({ time }) => isInView(time)));
  const judgments = readAllJudgments().filter((each) => each.variant === "" && isOurs(each));
  return { ...today(request.cwd, request), report: reportOn(gathered, scope), sessions, judgments };
}

export function teamGrounds(report: Report, cwd: string): Grounds {
  return { ...today(cwd), report, sessions: [], judgments: [] };
}

export function fileAt({ files }: Grounds, path: string): InstructionFile | undefined {
  return files.find((file) => file.path === path);
}
