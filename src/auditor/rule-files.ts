import type { Audit } from "../findings/audit.ts";
import { isSilenced } from "../findings/judged.ts";
import { findProject } from "../platform/project.ts";
import { ruleAtLine } from "../rulebook/cited-line.ts";
import { readChecksFile } from "../rulebook/compiled-rules.ts";
import { sentencesOf } from "../rulebook/directives.ts";
import { type LinkedDocument, linkedDocuments } from "../rulebook/documents.ts";
import type { InstructionFile } from "../rulebook/rule.ts";

export type RuleFile = InstructionFile & Partial<Pick<LinkedDocument, "linkedFrom">>;

/** The instruction files in force, then the documents that they point to. A compile has told which of those hold rules. */
export function ruleFilesOf({ files, tree, coded: { session } }: Audit): RuleFile[] {
  if (!session.cwd) return files;
  const root = findProject(session.cwd).worktree;
  const compiled = readChecksFile("project", root, tree)?.compiled;
  const holdsRules = ({ path, linkedFrom }: LinkedDocument): boolean =>
    !compiled || path in compiled || !(linkedFrom.path in compiled);
  return [...files, ...linkedDocuments(files, root, tree).filter(holdsRules)];
}

/** The file as the auditor is shown it, so that it spends no time on a rule that code would not let it cite. */
export function withoutMuted(file: RuleFile, audit: Audit): RuleFile {
  const lines = file.text.split("\n");
  for (const { text, line } of sentencesOf(file.text)) {
    const { id, muted } = ruleAtLine(file, line, text);
    if (muted || isSilenced(id, audit)) lines[line - 1] = lines[line - 1]?.replace(text, "(turned off)") ?? "";
  }
  return { ...file, text: lines.join("\n") };
}
