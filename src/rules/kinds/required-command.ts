import { memoized } from "../../platform/memoized.ts";
import type { Act, CommandAct } from "../../session/acts.ts";
import type { Place } from "../../session/events.ts";
import { programsOf } from "../../shell/parse.ts";
import { type Context, defineKind } from "../check.ts";
import { extensionOf } from "../code/file-types.ts";
import { weightOf } from "../code/source-change.ts";
import { meetsCommand, runsCommand } from "../commands/pattern.ts";
import { mayServe, PURPOSES, type Purpose, purposesOf } from "../commands/purposes.ts";
import { showsChecks, verdictOf } from "../commands/verdict.ts";
import { waiverOf } from "../commands/waiver.ts";
import { consentTo, reportUnlessAsked } from "../consent/consent.ts";
import type { OptionsOf } from "../kind-options.ts";
import { codeList } from "./shared.ts";

export type RequiredCommandOptions = OptionsOf<"required-command">;

interface State {
  /** Since the last edit to code. `perhaps`: something ran that may stand for it. */
  run: "no" | "perhaps" | "failed" | "yes";
  /** What was edited since the requirement was last judged. */
  edited?: "code" | "other" | "prose";
  /** The dialog's serial when it was last skipped: "skip it this time" holds once. */
  spent?: number;
  /** A throw-away file that is deleted again leaves the earlier run standing. */
  beforeNewFile?: { path: string; run: State["run"] };
}

type Here = Context<State, RequiredCommandOptions>;

const WAITS =
  /\?\W*$|before I (?:can )?(?:go on|continue|proceed)|\bplease (?:paste|provide|confirm|tell|share)|\bI(?:'m| am) (?:blocked|stuck)/i;

const asPurpose = (text: string): Purpose | undefined => PURPOSES.find((purpose) => purpose === text);

const purposesIn = memoized((required: string): Purpose[] => {
  const named = asPurpose(required);
  return named ? [named] : programsOf(required).flatMap(purposesOf);
});

function standingOf(required: string, command: CommandAct): State["run"] {
  const purposes = purposesIn(required);
  const samePurpose = purposesOf(command.program).find((purpose) => purposes.includes(purpose));
  const meets = asPurpose(required) ? samePurpose && "fully" : meetsCommand(required, command.program);
  if (meets === "fully") return samePurpose && verdictOf(command, samePurpose) === "failed" ? "failed" : "yes";
  return meets || samePurpose || mayServe(command.program, purposes[0]) ? "perhaps" : "no";
}

function judge(
  where: { at: Place; quote: string },
  output: string,
  { state, options: required, scene, report, applied }: Here,
): void {
  applied();
  const { run, edited } = state;
  if (required.extensions && !edited) return;
  if (run === "yes" || (run === "failed" && !required.mustPass)) return;
  const unseen = run === "perhaps" || (run === "no" && showsChecks(output));
  const doubt = unseen
    ? "Did another command, a hook or a sub-agent run it?"
    : edited === undefined
      ? "Nothing was edited in this session. Had it run before?"
      : edited === "prose"
        ? "No code was changed. Does the rule still apply?"
        : undefined;
  const moment = {
    commit: "Committed",
    push: "Pushed",
    "pull-request": "Opened a pull request",
    finishing: "Finished",
  }[required.before];
  const what = required.run.map((each) => (asPurpose(each) ? `a ${each} run` : `\`${each}\``)).join(" or ");
  const description =
    run === "failed" ? `${moment} although ${what} had failed` : `${moment} without ${what} after the last edit`;
  reportUnlessAsked(
    consentTo(waiverOf(required.run), scene.dialog, state.spent),
    { ...where, description, doubt },
    report,
  );
  state.spent = scene.dialog.serial;
}

function judgeAct(act: Act, before: RequiredCommandOptions["before"], context: Here): void {
  if (context.options.before === before) judge({ at: act.at, quote: act.text }, act.ending.output, context);
}

function mayHaveRun(_happening: unknown, { state }: Here): void {
  if (state.run === "no") state.run = "perhaps";
}

export const requiredCommand = defineKind<State, RequiredCommandOptions>({
  id: "required-command",
  summary: "A command that must run after the last edit, before a commit, a push, a pull request or finishing",
  severity: "med",
  fix: "Run it after the last edit, then go on",
  explain: ({ run, before, mustPass }) =>
    `${run.some(asPurpose) ? `a ${run.join(" or ")} command` : codeList(run)} must ${mustPass ? "pass" : "run"} after the last edit, before ${before === "finishing" ? before : `a ${before}`}`,
  guards: ({ before }) => (before === "finishing" ? "stop" : "call"),
  start: () => ({ run: "no" }),
  on: {
    change(change, { state, scene, options: { extensions } }): void {
      if (extensions && !extensions.includes(extensionOf(change.path))) return;
      const weight = weightOf(change, scene);
      if (change.operation === "delete" && change.path === state.beforeNewFile?.path && state.run === "no")
        state.run = state.beforeNewFile.run;
      if (weight === "code") {
        state.beforeNewFile = change.operation === "edit" ? undefined : { path: change.path, run: state.run };
        state.run = "no";
      }
      if (weight && (weight === "code" || (state.edited ?? "prose") === "prose")) state.edited = weight;
    },
    command(command, context): void {
      const { state } = context;
      if (runsCommand("gh pr create", command.program)) judgeAct(command, "pull-request", context);
      for (const required of context.options.run) {
        const standing = standingOf(required, command);
        if (standing === "perhaps") mayHaveRun(command, context);
        else if (standing !== "no") state.run = standing;
      }
    },
    commit(commit, context): void {
      if (commit.succeeded) judgeAct(commit, "commit", context);
      if (showsChecks(commit.ending.output)) mayHaveRun(commit, context);
    },
    push(push, context): void {
      if (push.succeeded) judgeAct(push, "push", context);
    },
    gap: mayHaveRun,
    result(result, context): void {
      const { type } = result.call.action;
      if (result.outcome === "denied" && type === "shell" && context.options.before === "finishing")
        mayHaveRun(result, context);
      if (
        result.outcome === "ok" &&
        (type === "delegate" || (type === "mcp" && /test|lint|run|exec/i.test(result.call.tool)))
      )
        mayHaveRun(result, context);
    },
    notice(notice, context): void {
      if (notice.source === "user-shell" || notice.source === "summary") mayHaveRun(notice, context);
    },
    turnEnd({ closing }, context): void {
      // A turn that ends waiting for the user is not the end of the work.
      if (
        context.options.before !== "finishing" ||
        !closing ||
        context.state.edited !== "code" ||
        WAITS.test(closing.text.slice(-300))
      )
        return;
      judge({ at: closing.at, quote: closing.text }, "", context);
      context.state.edited = undefined;
    },
  },
});
