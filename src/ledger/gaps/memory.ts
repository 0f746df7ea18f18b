import { join } from "node:path";
import * as z from "zod/mini";
import { fileFault, UserError } from "../../platform/errors.ts";
import { writeAtomic } from "../../platform/files.ts";
import { stateFolder } from "../../platform/folders.ts";
import { keepOutOfGit } from "../../platform/git-exclude.ts";
import { withLock } from "../../platform/lock.ts";
import { findProject, projectStatePath } from "../../platform/project.ts";
import { readJsonFile } from "../json-file.ts";

const MEMORY_FILE = ".claude/.gap-recommendations.json";

const decisionSchema = z.object({
  key: z.string(),
  status: z.enum(["dismissed", "filed"]),
  /** The time of the newest observation that it was made on. */
  through: z.string(),
  route: z.enum(["registry", "project-docs"]),
  ref: z.optional(z.string()),
});
const memorySchema = z.object({ v: z.literal(1), decisions: z.array(decisionSchema) });

export type Decision = z.output<typeof decisionSchema>;

/** What was dismissed or filed in the project at `root`. */
export function readDecisions(root: string): Decision[] {
  return readJsonFile(join(root, MEMORY_FILE), memorySchema, "Mend it, or delete it to forget")?.decisions ?? [];
}

export async function remember(cwd: string, decision: Decision): Promise<void> {
  const project = findProject(cwd);
  const path = join(project.root, MEMORY_FILE);
  stateFolder();
  await withLock(projectStatePath(project, "gaps.lock"), () => {
    const others = readDecisions(project.root).filter(
      ({ key, status }) => key !== decision.key || status !== decision.status,
    );
    try {
      keepOutOfGit(project, MEMORY_FILE);
      writeAtomic(path, `${JSON.stringify({ v: 1, decisions: [...others, decision] }, null, 2)}\n`);
    } catch (error) {
      throw new UserError(`Cannot write ${path}: ${fileFault(error)}`);
    }
  });
}
