import { homedir } from "node:os";
import { join, relative } from "node:path";
import type { Config } from "../config/schema.ts";
import { isFile } from "../platform/files.ts";
import { claudeFolder } from "../platform/folders.ts";
import { readGit } from "../platform/git.ts";
import { findProject, realPath } from "../platform/project.ts";

/** A repository that merely surrounds the file, such as one over the whole home folder, does not hold it. */
function holderOfOwnRules(): string | undefined {
  const rules = realPath(join(claudeFolder(), "CLAUDE.md"));
  if (!isFile(rules)) return undefined;
  const { worktree, gitFolder } = findProject(join(rules, ".."));
  if (!gitFolder) return undefined;
  const surroundsHome = !relative(worktree, realPath(homedir())).startsWith("..");
  const untrackedToo = surroundsHome ? [] : ["--others", "--exclude-standard"];
  return readGit(worktree, ["ls-files", "--cached", ...untrackedToo, "--", rules]) ? worktree : undefined;
}

/** The checkout in which the user keeps their own agent rules. */
export function configuratorPath({ configurator }: Config): string | undefined {
  if (!configurator.path) return holderOfOwnRules();
  return realPath(configurator.path);
}
