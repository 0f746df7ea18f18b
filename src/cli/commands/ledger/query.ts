import type { Command } from "commander";
import { type Usage, usageOf } from "../../../ledger/query.ts";
import { counted } from "../../../platform/text.ts";
import { defineCommand, workingFolder } from "../../define.ts";
import { respond, table } from "../../output.ts";
import { BACKFILL_HINT, type WindowOptions, warnOfUnreadable, withWindow } from "./window.ts";

function render({ exists, unreadable, items, events, sessions, days }: Usage & { days: number | null }): string {
  if (!exists) return `This project has no ledger yet. ${BACKFILL_HINT}`;
  const period = days ? ` in the last ${counted(days, "day")}` : "";
  if (items.length === 0) return `${unreadable > 0 ? "No readable line shows a use" : "Nothing was used"}${period}.`;
  const rows = items.map((item) => [
    item.name,
    item.count,
    item.sessions,
    item.types.join(", "),
    item.first_seen.slice(0, 10),
    item.last_seen.slice(0, 10),
    item.sources.join(", "),
  ]);
  const total = `${counted(events, "use")} of ${counted(items.length, "item")} by ${counted(sessions, "session")}`;
  return `${table(["Item", "Uses", "Sessions", "As", "First", "Last", "Source"], rows)}\n\n${total}${period}.`;
}

export function registerQuery(ledger: Command): void {
  const help = {
    usage: "query",
    summary: "What this project used, most used first",
    example: "ledger query --days 30",
  };
  withWindow(defineCommand(ledger, help)).action((options: WindowOptions) => {
    const usage = usageOf(workingFolder(options), options);
    warnOfUnreadable(usage.unreadable);
    respond(options, { days: options.days ?? null, ...usage }, render);
  });
}
