// Advice counts a correction by its wording, so the auditor is shown how it worded those of other sessions.
import type { Audit } from "../../findings/audit.ts";
import { readAllJudgments } from "../../findings/judgment.ts";
import { memoized } from "../../platform/memoized.ts";
import { findProject, folderNow } from "../../platform/project.ts";
import { clip } from "../../platform/text.ts";
import { belongsToProject } from "../../session/locate.ts";

const MAX_LESSONS = 12;
const LESSON_CHARS = 160;

export function earlierLessons({ coded: { session } }: Audit): string[] {
  if (session.cwd === undefined) return [];
  const { root } = findProject(session.cwd);
  const isOurs = memoized((cwd: string) => belongsToProject(folderNow(cwd), root));
  const lessons = readAllJudgments()
    .filter(({ cwd, corrections }) => corrections.length > 0 && cwd !== undefined && isOurs(cwd))
    .filter(({ sessions }) => !sessions.some(({ transcript }) => transcript === session.transcript))
    .flatMap(({ corrections }) => corrections.filter(({ rule }) => !rule))
    .sort((a, b) => (b.at.time ?? "").localeCompare(a.at.time ?? ""))
    .map(({ lesson }) => `- ${clip(lesson, LESSON_CHARS)}`);
  if (lessons.length === 0) return [];
  return [
    "Lessons from other sessions, which bind nobody. Where a correction here makes the same point, copy its `lesson` from this list:",
    ...[...new Set(lessons)].slice(0, MAX_LESSONS),
  ];
}
