import type { Command } from "commander";
import type { BackfillResult } from "../../../ledger/backfill.ts";
import { UserError } from "../../../platform/errors.ts";
import { isFolder } from "../../../platform/files.ts";
import { counted } from "../../../platform/text.ts";
import { defineCommand } from "../../define.ts";
import { respond, table, warn } from "../../output.ts";
import { showProgress } from "../../progress.ts";

interface Options {
  apply?: boolean;
  project?: string;
  transcripts?: string;
  json?: boolean;
}

function render({ projects, applied, events, transcripts, skipped, not_sessions }: BackfillResult): string {
  const rows = projects.map((project) => [project.root, project.events, project.already_recorded]);
  return [
    rows.length > 0 && `${table(["Project", "New", "Already recorded"], rows)}\n`,
    `${applied ? "Added" : "Would add"} ${counted(events, "event")} from ${counted(transcripts, "transcript")}.`,
    skipped > 0 && `Skipped ${counted(skipped, "transcript")} whose folder is gone.`,
    not_sessions > 0 && `Skipped ${counted(not_sessions, "file")} with no session in it.`,
    !applied && events > 0 && "Nothing was written. Add --apply to write.",
  ]
    .filter(Boolean)
    .join("\n");
}

async function run({ transcripts, project, apply = false, ...options }: Options): Promise<void> {
  if (transcripts !== undefined && !isFolder(transcripts)) {
    throw new UserError(`${transcripts} is not a folder`, "Give --transcripts a folder such as ~/.claude/projects");
  }
  const { backfill } = await import("../../../ledger/backfill.ts");
  const result = await backfill({
    transcripts,
    project,
    apply,
    currentSession: process.env.CLAUDE_CODE_SESSION_ID,
    progress: showProgress("Reading transcripts"),
  });
  if (project !== undefined && result.transcripts === 0) warn(`no transcript belongs to ${project}`);
  for (const error of result.errors) warn(error);
  respond(options, result, render);
  if (result.errors.length > 0) process.exitCode = 1;
}

export function registerBackfill(ledger: Command): void {
  defineCommand(ledger, {
    usage: "backfill",
    summary: "Add what past sessions used to each project's ledger",
    example: "ledger backfill --apply",
    exits: "0 done; 1 done, except for the projects or transcripts that it names",
  })
    .option("--apply", "write the events (default: only count them)")
    .option("--project <name-or-dir>", "only this project")
    .option("--transcripts <dir>", "where the transcripts are (default: ~/.claude/projects)")
    .action(run);
}
