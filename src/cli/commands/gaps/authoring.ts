import type { Command } from "commander";
import { analyzeGaps, dismissGap, type Gap, MIN_SESSIONS } from "../../../ledger/gaps/analyze.ts";
import { defineCommand } from "../../define.ts";
import { respond, table } from "../../output.ts";
import { CWD_OPTION, type WindowOptions, withWindow } from "../ledger/window.ts";
import { openProject, type ProjectOptions } from "./project.ts";

function gapTable(gaps: Gap[]): string {
  const rows = gaps.map(({ label, count, sessions, projects, route, status, ref }) => [
    label,
    count,
    sessions,
    projects.join(", "),
    route,
    ref ? `${status}: ${ref}` : status,
  ]);
  return table(["Gap", "Seen", "Sessions", "Projects", "Route", "Status"], rows);
}

function analyze(options: WindowOptions): void {
  const { cwd, config } = openProject(options);
  const threshold = { count: config.gaps.recurrenceCount, sessions: MIN_SESSIONS };
  const rule = `A gap is recommended after ${threshold.count} observations in ${threshold.sessions} or more sessions.`;
  respond(options, { threshold, gaps: analyzeGaps(cwd, threshold.count, options) }, ({ gaps }) =>
    gaps.length > 0 ? `${gapTable(gaps)}\n\n${rule}` : "No gap was observed. `session-audit gaps observe` records one.",
  );
}

async function recommend({ apply = false, ...options }: WindowOptions & { apply?: boolean }): Promise<void> {
  const { cwd, config } = openProject(options);
  const due = analyzeGaps(cwd, config.gaps.recurrenceCount, options).filter(({ status }) => status === "recommended");
  const recommendations = apply ? await (await import("../../../ledger/gaps/file.ts")).fileGaps(due, cwd, config) : due;
  const nextStep = apply
    ? ""
    : "\n\nAdd --apply to file these, or decline one with `session-audit gaps dismiss LABEL`.";
  respond(options, { applied: apply, recommendations }, () =>
    due.length > 0 ? gapTable(recommendations) + nextStep : "Nothing to recommend.",
  );
}

export function registerAuthoring(gaps: Command): void {
  withWindow(
    defineCommand(gaps, { usage: "analyze", summary: "The observed gaps, and which recur", example: "gaps analyze" }),
  ).action(analyze);

  withWindow(
    defineCommand(gaps, {
      usage: "recommend",
      summary: "The gaps worth a new skill",
      example: "gaps recommend --apply",
    }),
  )
    .option("--apply", "file each as an authoring-gap issue or backlog line")
    .action(recommend);

  defineCommand(gaps, {
    usage: "dismiss <label>",
    summary: "Decline a recommendation until the gap is observed again",
    example: 'gaps dismiss "write release notes"',
  })
    .option(...CWD_OPTION)
    .action(async (label: string, options: ProjectOptions) => {
      const { cwd, config } = openProject(options);
      const gap = await dismissGap(label, analyzeGaps(cwd, config.gaps.recurrenceCount), cwd);
      respond(options, gap, () => `Dismissed "${gap.label}" until it is observed again.`);
    });
}
