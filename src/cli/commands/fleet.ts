import type { Command } from "commander";
import { type Fleet, mergeSnapshots } from "../../ledger/fleet/merge.ts";
import { readSnapshot, takeSnapshot } from "../../ledger/fleet/snapshot.ts";
import { SUMMARY_DAYS } from "../../ledger/query.ts";
import { otherProjects } from "../../platform/known-projects.ts";
import { findProject } from "../../platform/project.ts";
import { counted } from "../../platform/text.ts";
import { defineCommand, defineGroup, positiveInteger, workingFolder } from "../define.ts";
import { respond, table } from "../output.ts";

function render({ projects, machines, days }: Fleet): string {
  const rows = projects.map(({ project, events, last_ts, top, machines: shares }) => [
    project,
    events ?? "-",
    shares.map(({ machine, ledger }) => `${machine} (${ledger?.events ?? "no ledger"})`).join(", "),
    last_ts?.slice(0, 10) ?? "",
    top.map(({ name, count }) => `${name} ${count}`).join(", "),
  ]);
  const period = days.length > 0 ? `, over ${days.join(" or ")} days` : "";
  const total = `${counted(projects.length, "project")} on ${counted(machines.length, "machine")}${period}.`;
  return `${table(["Project", "Uses", "Machines", "Last", "Most used"], rows)}\n\n${total}`;
}

export function register(program: Command): void {
  const example = "fleet snapshot --json > laptop.json";
  const fleet = defineGroup(program, { usage: "fleet", summary: "Add up the ledgers of several machines", example });

  defineCommand(fleet, { usage: "snapshot", summary: "Sum up the ledger of each project on this machine", example })
    .option("--cwd <dir>", "a project to include besides the known ones (default: the current one)")
    .option("--days <n>", "the length of the window", positiveInteger, SUMMARY_DAYS)
    .action((options: { cwd?: string; days: number; json?: boolean }) => {
      const cwd = workingFolder(options);
      const roots = [findProject(cwd).root, ...otherProjects(cwd)];
      const snapshot = takeSnapshot(roots, { days: options.days, now: Date.now() });
      respond(options, snapshot, () => render(mergeSnapshots([snapshot])));
    });

  defineCommand(fleet, {
    usage: "merge <snapshots...>",
    summary: "Join the snapshots of several machines into one table",
    example: "fleet merge laptop.json desktop.json",
  }).action((paths: string[], options: { json?: boolean }) => {
    respond(options, mergeSnapshots(paths.map(readSnapshot)), render);
  });
}
