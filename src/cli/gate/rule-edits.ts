import { join } from "node:path";
import { excerptOf } from "../../findings/evidence.ts";
import type { Observation } from "../../findings/result.ts";
import { UserError } from "../../platform/errors.ts";
import { within } from "../../rulebook/homes.ts";
import { DISK } from "../../rulebook/tree.ts";
import type { CommitTree } from "./commit-tree.ts";
import type { SurveyedChange } from "./survey.ts";

/** A changed file that holds rules, checks or config. */
export interface RuleEdit extends Observation {
  /** From the project's root. */
  path: string;
}

/** For the files that the base lacks; those that it has are known by having been read. */
const HOLDS_RULES =
  /(?:^|\/)(?:(?:CLAUDE(?:\.local)?|AGENTS(?:\.override)?)\.md$|\.claude\/rules\/|\.config\/session-audit\/)/;

function differsOnDisk(path: string, text: string): boolean {
  try {
    // Git may check a file out with other line ends than it stores.
    return DISK.read(path)?.replaceAll("\r\n", "\n") !== text.replaceAll("\r\n", "\n");
  } catch (error) {
    if (error instanceof UserError) return true;
    throw error;
  }
}

/** The session's own edits, with evidence; then files that differ from the base where no call shows who changed them. */
export function ruleEdits(changes: SurveyedChange[], base: CommitTree, sessionRoot: string): RuleEdit[] {
  const why_soft = `the rules were taken from ${base.ref}, so the change had no effect on this check`;
  const used = [...base.used.keys()];
  const edits = changes.flatMap(({ at, path: changed, text, operation }): RuleEdit[] => {
    const path = within(sessionRoot, changed);
    if (path === undefined) return [];
    const removed = operation === "delete" ? used.filter((file) => file.startsWith(`${path}/`)) : [];
    return (used.includes(path) || HOLDS_RULES.test(path) ? [path] : removed).map((file) => {
      const description = `The session ${operation === "delete" ? "deleted" : "changed"} ${file}, which sets its rules`;
      return {
        path: file,
        description,
        why_soft,
        evidence: [excerptOf({ at, quote: text, description })],
      };
    });
  });
  const differing = [...base.used].filter(
    ([path, text]) => !edits.some((edit) => edit.path === path) && differsOnDisk(join(base.root, path), text),
  );
  return [
    ...edits,
    ...differing.map(([path]) => ({ path, description: `${path}, which sets rules, differs from the base`, why_soft })),
  ];
}
