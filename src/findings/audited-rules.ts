import { RulesInForce, type RulesRequest } from "../engine/rules-in-force.ts";
import { findProject } from "../platform/project.ts";
import { timeOf } from "../platform/time.ts";
import { PastChecks } from "../rulebook/past-checks.ts";
import { GitPast, PastTree } from "../rulebook/past-tree.ts";
import type { Rulebook } from "../rulebook/rule.ts";

/** As in a report, a passage that has changed since the session keeps the checks of that time. Only then is git asked. */
export class AuditedRules extends RulesInForce {
  private readonly started: number;
  private past: PastChecks | undefined;

  constructor(request: RulesRequest, session: { cwd?: string; format: string; started?: string }) {
    super(request, session);
    // A given tree is the only source of checks.
    this.started = request.tree ? Number.NaN : timeOf(session.started);
  }

  override rulebook(): Rulebook {
    const book = super.rulebook();
    if (!book.superseded || !this.cwd || Number.isNaN(this.started)) return book;
    this.past ??= new PastChecks(new PastTree(new GitPast(), this.started), findProject(this.cwd).worktree);
    return this.past.rulebook((tree) => super.rulebook(tree));
  }
}
