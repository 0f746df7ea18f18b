import type { Command } from "commander";
import { ENOUGH_HISTORY, type UnusedReport, unusedReport } from "../../../ledger/unused.ts";
import { counted } from "../../../platform/text.ts";
import { defineCommand, workingFolder } from "../../define.ts";
import { paint, respond, table } from "../../output.ts";
import { BACKFILL_HINT, type WindowOptions, warnOfUnreadable, withWindow } from "./window.ts";

type Options = WindowOptions & { universal?: boolean };

const span = ({ days, sessions }: UnusedReport["history"]): string =>
  `${counted(sessions, "session")} over ${counted(days, "day")}`;

function render({ items, declared, manifest, history, too_young, tokens }: UnusedReport, options: Options): string {
  const whose = manifest ? `declared in ${manifest}` : "installed for this project";
  const wider = options.universal ? "" : " Add --universal for your own items and plugins.";
  if (declared === 0) return `No skill, command or agent is ${whose}.${wider}`;
  if (items.length === 0) return `Every item ${whose} has been used.${wider}`;
  const rows = items.map((item) => [
    item.name,
    item.kind,
    item.path ? (item.plugin ?? item.scope) : "not installed",
    item.tokens,
    item.used_in?.join(", ") ?? "",
  ]);
  const header = ["Item", "Kind", "From", "Tokens", items.some((item) => item.used_in?.length) ? "Used in" : ""];
  const count = `No use of ${items.length} of ${counted(declared, "item")} in ${span(history)}`;
  const verdict = `${count}: about ${counted(tokens, "token")} of context in every session.${wider}`;
  const remedy = options.days ? "Give --days a longer window." : BACKFILL_HINT;
  const caution = paint("yellow", `The ledger is too young to judge: that takes ${span(ENOUGH_HISTORY)}. ${remedy}`);
  return [table(header, rows), "", verdict, ...(too_young ? [caution] : [])].join("\n");
}

export function registerUnused(ledger: Command): void {
  const summary = "The skills, commands and agents that this project never used, and what they cost";
  withWindow(defineCommand(ledger, { usage: "unused", summary, example: "ledger unused --universal" }))
    .option("--universal", "also your own items and plugins, which every project has")
    .action((options: Options) => {
      const report = unusedReport(workingFolder(options), options);
      warnOfUnreadable(report.unreadable);
      respond(options, report, () => render(report, options));
    });
}
