import { Argument, type Command } from "commander";
import type { GuardMode } from "../../config/guard-log.ts";
import { noteShown } from "../../findings/shown.ts";
import { type Backtest, backtest } from "../../guard/backtest.ts";
import { type GuardedRule, guardable } from "../../guard/modes.ts";
import { type Guards, guardsToday, setGuard } from "../../guard/standing.ts";
import { UserError } from "../../platform/errors.ts";
import { clip, counted, squeeze } from "../../platform/text.ts";
import { findRule } from "../../rulebook/explain.ts";
import { listTranscripts, projectTranscripts } from "../../session/locate.ts";
import { defineCommand, workingFolder } from "../define.ts";
import { paint, respond, table } from "../output.ts";
import { showProgress } from "../progress.ts";

interface GuardOptions {
  cwd?: string;
  backtest?: boolean;
  transcripts?: string;
  json?: boolean;
}

const SHOWN_STOPS = 20;

function guardedRule(
  id: string,
  { rulebook, rules }: ReturnType<typeof guardsToday>,
  evenIfOff?: boolean,
): GuardedRule {
  const found = findRule(rulebook, id);
  const rule = rules.find((each) => each.id === found.id);
  if (rule) return rule;
  const [dormant] = evenIfOff ? guardable([found]) : [];
  if (dormant) return { ...dormant, mode: "off" };
  if (!rulebook.rules.includes(found))
    throw new UserError(`The rule ${found.id} is off`, "Add it to `enable` in your config first");
  throw new UserError(
    `Code cannot check ${found.id} before a call runs`,
    "`session-audit guard` lists the rules that it can",
  );
}

function showList(options: GuardOptions, { rules, stale }: Guards): void {
  const guards = rules.map(({ id, mode, text }) => ({ id, mode, text }));
  respond(options, { guards, stale }, () =>
    [
      guards.length > 0
        ? table(
            ["rule", "guard", "text"],
            guards.map(({ id, mode, text }) => [id, mode, clip(text, 70)]),
          )
        : "No rule here can be guarded.",
      paint("dim", "Only rules that code can check before a call are listed. Set one: guard ID warn|ask|deny|off"),
      ...stale.map(
        (id) =>
          `${id} is set, but that rule is muted, gone or reworded. \`session-audit doctor\` lists the rules that are off.`,
      ),
    ].join("\n"),
  );
}

function backtestText({ rule_id, session_count, skipped, stopped }: Backtest): string {
  const moments = stopped
    .slice(0, SHOWN_STOPS)
    .map(
      ({ time, transcript, file, line, quote, key }) =>
        `${paint("dim", `${time?.slice(0, 10) ?? ""} ${file ?? transcript}:${line} (${key})`)}\n  ${clip(squeeze(quote), 160)}`,
    );
  const more =
    stopped.length > SHOWN_STOPS ? [`... and ${stopped.length - SHOWN_STOPS} more; --json lists them all`] : [];
  const summary = `The guard on ${rule_id} would have stepped in ${counted(stopped.length, "time")} in ${counted(session_count, "session")}.`;
  return [...moments, ...more, ...skipped.map((reason) => `not covered: ${reason}`), summary].join("\n");
}

async function run(id: string | undefined, mode: GuardMode | undefined, options: GuardOptions): Promise<void> {
  const cwd = workingFolder(options);
  if (options.backtest && (!id || mode))
    throw new UserError("--backtest takes a rule's id and no mode", "Try `session-audit guard ID --backtest`");
  const guards = guardsToday(cwd);
  if (!id) return showList(options, guards);
  if (mode) {
    const ruleId = mode === "off" && guards.stale.includes(id) ? id : guardedRule(id, guards).id;
    await setGuard(cwd, ruleId, mode, Date.now());
    return respond(
      options,
      { id: ruleId, mode },
      () => `The guard on ${ruleId} is now ${mode}, for you alone in this project.`,
    );
  }
  const rule = guardedRule(id, guards, options.backtest);
  if (!options.backtest) return showList(options, { rules: [rule], stale: [] });
  const transcripts = options.transcripts
    ? listTranscripts(workingFolder({ cwd: options.transcripts }))
    : projectTranscripts(cwd);
  const result = backtest(rule, cwd, transcripts, showProgress("Reading sessions"));
  noteShown(result.stopped.flatMap(({ key }) => key ?? []));
  respond(options, result, backtestText);
}

export function register(program: Command): void {
  defineCommand(program, {
    usage: "guard [id]",
    summary: "Stop a break before it runs: list, set or backtest the guard",
    example: "guard commit-authorization deny",
  })
    .addArgument(new Argument("[mode]", "what the guard does").choices(["off", "warn", "ask", "deny"]))
    .option("--backtest", "show what it would have stopped in past sessions")
    .option("--transcripts <dir>", "backtest on this folder in place of the project's sessions")
    .option("--cwd <dir>", "the project")
    .action(run);
}
