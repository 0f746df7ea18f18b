import { join } from "node:path";
import * as z from "zod/mini";
import { fileFault, UserError } from "../../platform/errors.ts";
import { keepOutOfGit } from "../../platform/git-exclude.ts";
import { findProject } from "../../platform/project.ts";
import { type Format, peekStored, updateStored } from "../../platform/store.ts";

const MEMORY_FILE = ".claude/.gap-recommendations.json";

const decisionSchema = z.object({
  key: z.string(),
  status: z.enum(["dismissed", "filed"]),
  /** The time of the newest observation that it was made on. */
  through: z.string(),
  route: z.enum(["registry", "project-docs"]),
  ref: z.optional(z.string()),
});

export type GapDecision = z.output<typeof decisionSchema>;

const DECISIONS: Format<{ decisions: GapDecision[] }> = {
  holds: "dismissed and filed gaps",
  parser: z.object({ decisions: z.array(decisionSchema) }),
  forPeople: true,
};

/** What was dismissed or filed in the project at `root`. */
export function readDecisions(root: string): GapDecision[] {
  return peekStored(join(root, MEMORY_FILE), DECISIONS)?.decisions ?? [];
}

export async function remember(cwd: string, decision: GapDecision): Promise<void> {
  const project = findProject(cwd);
  const path = join(project.root, MEMORY_FILE);
  const isOther = ({ key, status }: GapDecision): boolean => key !== decision.key || status !== decision.status;
  try {
    keepOutOfGit(project, MEMORY_FILE);
    await updateStored(path, DECISIONS, (stored) => ({
      decisions: [...(stored?.decisions.filter(isOther) ?? []), decision],
    }));
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`Cannot write ${path}: ${fileFault(error)}`);
  }
}
