import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { keysIn, noteShown } from "../../findings/shown.ts";
import { UserError } from "../../platform/errors.ts";
import { keepResults } from "../../platform/kept-results.ts";
import { timeOf } from "../../platform/time.ts";
import { dayNamed } from "../../report/calendar.ts";
import { projectTranscripts } from "../../session/locate.ts";
import { ruleFlags, withAuditOptions } from "../audit-options.ts";
import { defineCommand, dollars, repeated, workingFolder } from "../define.ts";
import { asAnnotations } from "../formats/github.ts";
import { asMarkdown, literal } from "../formats/markdown.ts";
import { asSarif } from "../formats/sarif.ts";
import { asText } from "../formats/text.ts";
import { parseFailOn } from "../gate/fail-on.ts";
import { type Checked, exitCodeOf, type Gate, type GateOptions, runGate } from "../gate/gate.ts";
import { paint, print, printJson, warn } from "../output.ts";

const FORMATS = ["text", "json", "markdown", "github", "sarif"] as const;

interface CheckOptions extends Omit<GateOptions, "failOn"> {
  format: (typeof FORMATS)[number];
  failOn?: string[];
  since?: string;
}

/** `several` is whether more than one session was asked for; `gated`, whether `--fail-on` was given. */
type Shape = { several: boolean; gated: boolean };

function asJson({ sessions, unreadable }: Gate, { several, gated }: Shape): object | undefined {
  const results = sessions.map(({ result, causes }) =>
    gated ? { ...result, gate: { passed: causes.length === 0, causes } } : result,
  );
  if (!several) return results[0];
  const verdict = results.some(({ failures }) => failures.length > 0) ? "deviations" : "none";
  return { verdict, sessions: results, unreadable };
}

function asProse({ result, causes }: Checked, markdown: boolean, { several, gated }: Shape): string {
  const { transcript } = result.session;
  const heading = markdown ? `# ${literal(transcript)}` : paint("bold", `== ${transcript}`);
  const verdict = causes.length > 0 ? `Failed: ${(markdown ? causes.map(literal) : causes).join("; ")}` : "Passed";
  return [several && heading, markdown ? asMarkdown(result) : asText(result), gated && verdict]
    .filter(Boolean)
    .join("\n\n");
}

/** The project's sessions with work on or after a day, oldest first. */
function sessionsSince(since: string, options: CheckOptions): string[] {
  const [folder, day] = [workingFolder(options), dayNamed("--since", since, Date.now())];
  const found = projectTranscripts(folder).filter((path) => statSync(path).mtimeMs >= timeOf(day));
  if (found.length === 0) throw new UserError(`${folder} has no session since ${day}`);
  return found.reverse();
}

async function check(named: string[], options: CheckOptions): Promise<void> {
  const words = options.since === undefined ? named : [...named, ...sessionsSince(options.since, options)];
  const shape = { several: words.length > 1 || options.since !== undefined, gated: options.failOn !== undefined };
  if (shape.several && options.answer) throw new UserError("An answer is about one session", "Name only that one");
  const failOn = parseFailOn(options.failOn?.join() ?? "");
  if (failOn.ruleEdit && options.rulesFrom === undefined)
    throw new UserError("--fail-on rule-edit needs a base to compare with", "Add --rules-from GIT_REF");
  keepResults();
  const gate = await runGate(words, { ...options, failOn });
  process.exitCode = exitCodeOf(gate);
  const flags = { ...ruleFlags(options), ruleFiles: options.rules?.map((file) => resolve(file)) };
  for (const { result } of gate.sessions)
    noteShown(keysIn(result), { ...flags, transcript: result.session.transcript, cwd: result.session.cwd });
  for (const { reason } of gate.unreadable) warn(reason);
  const format = options.json ? "json" : options.format;
  if (format === "json") printJson(asJson(gate, shape));
  else if (format === "sarif") printJson(asSarif(gate));
  else if (format === "github") process.stdout.write(`${asAnnotations(gate)}\n`);
  else print(gate.sessions.map((session) => asProse(session, format === "markdown", shape)).join("\n\n"));
  const costs = gate.sessions.flatMap(({ result }) => result.coverage.cost_usd ?? []);
  if (costs.length > 1) warn(`The auditor cost $${costs.reduce((sum, cost) => sum + cost).toFixed(2)} in all`);
}

export function register(program: Command): void {
  const command = defineCommand(program, {
    usage: "check [transcript...]",
    summary: "Check sessions (paths, ids or `last`) against their rules (default: the current or latest session)",
    example: "check session.jsonl --rules CLAUDE.md",
    exits: "0 no deviation; 1 deviations, or what --fail-on names",
  });
  withAuditOptions(command)
    .addOption(
      new Option("--rules-from <git-ref>", "take rules, checks and config from this commit").conflicts("rules"),
    )
    .option(
      "--fail-on <list>",
      "the lowest severity that fails (low, med, high, never); incomplete; rule-edit",
      repeated,
    )
    .addOption(new Option("--format <name>", "how to print").choices(FORMATS).default("text"))
    .addOption(
      new Option("--auditor", "also run the auditor, with the model that `analyzer` in your config names").conflicts(
        "answer",
      ),
    )
    .option("--since <day>", "check every session of the project since this date, or a span such as 7d")
    .option("--max-cost <usd>", "what the auditor may cost for each session (default: auditor.max_cost)", dollars)
    .action(check);
}
