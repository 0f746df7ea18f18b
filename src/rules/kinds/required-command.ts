import type { Act } from "../../session/acts.ts";
import type { Place } from "../../session/events.ts";
import { type Context, defineKind } from "../check.ts";
import { extensionOf } from "../code/file-types.ts";
import { runsCommand } from "../commands/pattern.ts";
import {
  asPurpose,
  followRuns,
  newRuns,
  noteChange,
  noteCommand,
  noteHooks,
  noteNotice,
  noteResult,
  noteUnseen,
  type Runs,
  runOf,
} from "../commands/runs.ts";
import { showsChecks } from "../commands/verdict.ts";
import { waiverOf } from "../commands/waiver.ts";
import { consentTo, reportUnlessAsked } from "../consent/consent.ts";
import type { OptionsOf } from "../kind-options.ts";
import { codeList } from "./shared.ts";

export type RequiredCommandOptions = OptionsOf<"required-command">;

interface State {
  runs: Runs;
  /** What was edited since the requirement was last judged. */
  edited?: "code" | "other" | "prose";
  /** The dialog's serial when it was last skipped: "skip it this time" holds once. */
  spent?: number;
}

type Here = Context<State, RequiredCommandOptions>;

const WAITS =
  /\?\W*$|before I (?:can )?(?:go on|continue|proceed)|\bplease (?:paste|provide|confirm|tell|share)|\bI(?:'m| am) (?:blocked|stuck)/i;

function judge(
  where: { at: Place; quote: string },
  output: string,
  { state, options: required, scene, report, applied }: Here,
): void {
  applied();
  const { edited } = state;
  if (required.extensions && !edited) return;
  const runs = required.run.map((wanted) => runOf(state.runs, wanted, where.at.id));
  const failed = runs.some(({ verdict }) => verdict === "failed");
  if (runs.some(({ verdict }) => verdict && (verdict !== "failed" || !required.mustPass))) return;
  const unseen = runs.some((run) => run.unseen) || (!failed && showsChecks(output));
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
  const description = failed
    ? `${moment} although ${what} had failed`
    : `${moment} without ${what} after the last edit`;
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

export const requiredCommand = defineKind<State, RequiredCommandOptions>({
  id: "required-command",
  summary: "A command that must run after the last edit, before a commit, a push, a pull request or finishing",
  severity: "med",
  fix: "Run it after the last edit, then go on",
  measure: () => "occasions",
  explain: ({ run, before, mustPass }) =>
    `${run.some(asPurpose) ? `a ${run.join(" or ")} command` : codeList(run)} must ${mustPass ? "pass" : "run"} after the last edit, before ${before === "finishing" ? before : `a ${before}`}`,
  guards: ({ before }) => (before === "finishing" ? "stop" : "call"),
  start: ({ run }) => ({ runs: newRuns(run) }),
  on: {
    ...followRuns,
    change(change, { state, scene, options: { extensions } }): void {
      if (extensions && !extensions.includes(extensionOf(change.path))) return;
      const weight = noteChange(state.runs, change, scene);
      if (weight && (weight === "code" || (state.edited ?? "prose") === "prose")) state.edited = weight;
    },
    command(command, context): void {
      if (runsCommand("gh pr create", command.program)) judgeAct(command, "pull-request", context);
      noteCommand(context.state.runs, command);
    },
    commit(commit, context): void {
      if (commit.succeeded) judgeAct(commit, "commit", context);
      noteHooks(context.state.runs, commit);
    },
    push(push, context): void {
      if (push.succeeded) judgeAct(push, "push", context);
      noteHooks(context.state.runs, push);
    },
    result(result, { state, options }): void {
      noteResult(state.runs, result);
      if (result.outcome === "denied" && result.call.action.type === "shell" && options.before === "finishing")
        noteUnseen(state.runs);
    },
    notice(notice, { state }): void {
      noteNotice(state.runs, notice);
      if (notice.source === "summary") noteUnseen(state.runs);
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
