import { type Command, Option } from "commander";
import type { Advice, Item } from "../../advise/advice.ts";
import { advise, patchFor } from "../../advise/advise.ts";
import { withoutMarker } from "../../advise/edits.ts";
import { localGrounds, teamGrounds } from "../../advise/grounds.ts";
import { redact } from "../../platform/redact.ts";
import { counted } from "../../platform/text.ts";
import { dayNamed } from "../../report/calendar.ts";
import { mergeExports } from "../../report/team/merge.ts";
import { citation } from "../../report/wording.ts";
import { defineCommand, transcriptsOption, workingFolder } from "../define.ts";
import { paint, printExact, respond, warn } from "../output.ts";
import { showProgress } from "../progress.ts";
import { section } from "./report/table.ts";

interface AdviseOptions {
  cwd?: string;
  transcripts?: string;
  since?: string;
  from?: string[];
  patch?: string[];
  json?: boolean;
}

const SHOWN_CHANGES = 6;

/** None for a long patch, or one that the evidence spells out. */
function changesIn(patch: string, evidence: string[]): string[] {
  const changed = redact(patch)
    .split("\n")
    .filter((line) => /^[-+]/.test(line) && !/^(?:-{3} (?:a\/|\/dev\/null)|\+{3} b\/)/.test(line));
  const distinct = [...new Set(changed)].filter((line) => line.trim().length > 1);
  const last = distinct.at(-1) ?? "";
  const isSaid = last.startsWith("+") && evidence.some((each) => each.endsWith(withoutMarker(last.slice(1)).trim()));
  if (isSaid || distinct.length > SHOWN_CHANGES) return [];
  return distinct.map((line) => paint(line.startsWith("+") ? "green" : "red", line));
}

function itemText(item: Item, index: number): string {
  const { id, text, evidence, command, patch } = item;
  const lines = [
    ...(evidence[0]?.startsWith(`${citation(item)} `) ? [] : [paint("dim", citation(item))]),
    ...evidence,
    ...(patch ? [...changesIn(patch, evidence), `Patch: ${paint("cyan", id)}`] : []),
    ...(command ? [`Run: ${paint("cyan", command)}`] : []),
  ];
  return [`\n${index + 1}. ${paint("bold", text)}`, ...lines].join("\n   ");
}

function adviceText({ project, session_count, export_count, advice, left_out, too_little_evidence }: Advice): string {
  const exports = export_count === undefined ? "" : ` in ${counted(export_count, "export")}`;
  const patched = advice.find(({ patch }) => patch);
  return [
    `${project}: ${advice.length > 0 ? counted(advice.length, "thing") : "nothing"} to change, from ${counted(session_count, "session")}${exports}`,
    ...advice.map(itemText),
    ...(left_out > 0 ? [`\n${left_out} more will show as you settle these.`] : []),
    ...section("Too little evidence", too_little_evidence),
    ...(patched
      ? [
          `\nNo file was changed. Add \`--patch ${patched.id}\` to this command to see that patch, and \`| git apply\` in the project's root to take it.`,
        ]
      : []),
  ].join("\n");
}

async function run(options: AdviseOptions): Promise<void> {
  const cwd = workingFolder(options);
  const since = options.since === undefined ? undefined : dayNamed("--since", options.since, Date.now());
  const transcripts = transcriptsOption(options);
  const grounds = options.from
    ? teamGrounds(mergeExports(options.from, { since }, showProgress("Reading exports")), cwd)
    : await localGrounds({ cwd, since, transcripts, progress: showProgress("Reading sessions") });
  if (options.patch) return printExact(patchFor(grounds, options.patch));
  const advice = advise(grounds);
  for (const warning of advice.warnings) warn(warning);
  respond(options, advice, adviceText);
}

export function register(program: Command): void {
  defineCommand(program, {
    usage: "advise",
    summary: "Say what to change in your instruction files, with the evidence",
    example: "advise --since 90d",
    exits: "0 whatever it finds",
  })
    .option("--cwd <dir>", "the project")
    .option("--since <day>", "only sessions from this day on, in UTC: 2026-03-01, or 30d, 8w, 6m")
    .option("--transcripts <dir>", "read this folder in place of Claude Code's own")
    .addOption(new Option("--from <file...>", "advise from these exports, or folders of them").conflicts("transcripts"))
    .addOption(new Option("--patch <id...>", "print only these items' patch, for `git apply`").conflicts("json"))
    .action(run);
}
