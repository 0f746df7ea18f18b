import type { Audit } from "../findings/audit.ts";
import { findProject } from "../platform/project.ts";
import { readChecksFile } from "../rulebook/compiled-rules.ts";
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
