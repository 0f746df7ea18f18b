// What has run since the last edit to code. A wanted run is a purpose such as `test`, or a command as a rule writes it.
import { shortHash } from "../../platform/hash.ts";
import { memoized } from "../../platform/memoized.ts";
import type { ChangeAct, CommandAct, CommitAct, PushAct } from "../../session/acts.ts";
import type { Call, GapEvent, NoticeEvent, ResultEvent } from "../../session/events.ts";
import { bringsNews, mayRunUnseen } from "../../session/unknown-tools.ts";
import { programsOf } from "../../shell/parse.ts";
import type { Program } from "../../shell/program.ts";
import { weightOf } from "../code/source-change.ts";
import type { Scene } from "../scene.ts";
import { invocationOf } from "./invocation.ts";
import { meetsCommand } from "./pattern.ts";
import { mayServe, onlyLooks, PURPOSES, type Purpose, purposesOf } from "./purposes.ts";
import { neverStarted, showsChecks, showsPass, type Verdict, verdictOf } from "./verdict.ts";

export interface CommandRun {
  /** How the last one that we saw ended. */
  verdict?: Verdict;
  /** What the last one was aimed at. */
  target?: string;
  /** Whether an earlier one passed: one with the same target, which the last replaces, or with another. */
  passedBefore?: "same" | "other";
  /** One may have happened out of our sight since: `likely` in a script or a sub-agent, `possibly` in a gap. */
  unseen?: "likely" | "possibly";
}

/** Plain JSON. */
export interface Runs {
  wanted: string[];
  /** In the order of `wanted`. */
  sinceEdit: CommandRun[];
  /** A throw-away file that is deleted again leaves the earlier runs standing. */
  beforeNewFile?: { path: string; runs: CommandRun[] };
  /** Calls that have begun and have no result so far. */
  waiting: { id: string; command?: string }[];
}

const MAX_WAITING = 20;
const MAX_WAITING_CHARS = 2000;

export function newRuns(wanted: readonly string[]): Runs {
  return { wanted: [...wanted], sinceEdit: wanted.map(() => ({})), waiting: [] };
}

export const asPurpose = (text: string): Purpose | undefined => PURPOSES.find((purpose) => purpose === text);

export const purposesIn = memoized((wanted: string): Purpose[] => {
  const named = asPurpose(wanted);
  return named ? [named] : programsOf(wanted).flatMap(purposesOf);
});

function sharedPurpose(wanted: string, program: Program): Purpose | undefined {
  return purposesOf(program).find((purpose) => purposesIn(wanted).includes(purpose));
}

function fitOf(wanted: string, program: Program): "fully" | "partly" | undefined {
  const shared = sharedPurpose(wanted, program);
  const fit = asPurpose(wanted) ? shared && "fully" : meetsCommand(wanted, program);
  return fit ?? (shared || mayServe(program, purposesIn(wanted)[0]) ? "partly" : undefined);
}

/** `during` is the id of the call that is being judged, which is still waiting itself. */
export function runOf(runs: Runs, wanted: string, during?: string): CommandRun {
  const run = runs.sinceEdit[runs.wanted.indexOf(wanted)] ?? {};
  const mayBeIt = ({ id, command }: Runs["waiting"][number]): boolean =>
    id !== during && (command === undefined || programsOf(command).some((program) => fitOf(wanted, program)));
  return runs.waiting.some(mayBeIt) ? { ...run, unseen: run.unseen ?? "possibly" } : run;
}

export function noteUnseen(runs: Runs, how: CommandRun["unseen"] = "likely"): void {
  for (const run of runs.sinceEdit) if (run.unseen !== "likely") run.unseen = how;
}

/** Returns the change's weight. */
export function noteChange(runs: Runs, change: ChangeAct, scene: Scene): ReturnType<typeof weightOf> {
  const { beforeNewFile, sinceEdit } = runs;
  if (change.operation === "delete" && change.path === beforeNewFile?.path)
    runs.sinceEdit = sinceEdit.map((run, index) => ({ ...beforeNewFile.runs[index], ...run }));
  const weight = weightOf(change, scene);
  if (weight !== "code") return weight;
  // Work on the new file itself leaves it a throw-away.
  if (change.path !== beforeNewFile?.path)
    runs.beforeNewFile = change.operation === "edit" ? undefined : { path: change.path, runs: sinceEdit };
  else if (sinceEdit.some(({ verdict }) => verdict)) runs.beforeNewFile = undefined;
  runs.sinceEdit = sinceEdit.map(() => ({}));
  return weight;
}

/** A switch such as `-race` changes how the tests run; a word, a value or the folder changes which. */
function targetOf({ program, folder }: CommandAct): string {
  const { name, words, flags } = invocationOf(program);
  return shortHash([folder, name, ...words, ...flags.filter((flag) => flag.includes("="))].join(" ")).slice(-6);
}

export function noteCommand(runs: Runs, command: CommandAct): void {
  const { program, ending } = command;
  // Whatever the program is called, a summary of passed tests shows that it ran some.
  const mayBeTests = purposesOf(program).length === 0 && !onlyLooks(program) && showsPass(ending.output);
  runs.wanted.forEach((wanted, index) => {
    const run = runs.sinceEdit[index] ?? {};
    const fit = fitOf(wanted, program);
    if (fit !== "fully") {
      if (fit || (mayBeTests && purposesIn(wanted).includes("test"))) run.unseen = "likely";
      return;
    }
    // A run that never got to the tests does not undo one that did.
    if (run.verdict === "passed" && neverStarted(ending.output)) return;
    const purpose = sharedPurpose(wanted, program);
    const verdict = purpose && command.certain ? verdictOf(command, purpose) : "unknown";
    const target = targetOf(command);
    const hasPassed = run.verdict === "passed" || run.passedBefore !== undefined;
    const isSame = run.target === target && run.passedBefore !== "other";
    runs.sinceEdit[index] = { verdict, target, passedBefore: hasPassed ? (isSame ? "same" : "other") : undefined };
  });
}

/** A git hook may have run the checks. */
export function noteHooks(runs: Runs, { ending }: CommitAct | PushAct): void {
  if (showsChecks(ending.output)) noteUnseen(runs);
}

export function noteAttempt(runs: Runs, call: Call): void {
  const { action, at } = call;
  if (action.type !== "shell" && action.type !== "delegate" && !mayRunUnseen(call)) return;
  const command = action.type === "shell" && action.command.length <= MAX_WAITING_CHARS ? action.command : undefined;
  if (runs.waiting.push({ id: at.id, command }) > MAX_WAITING) runs.waiting.shift();
}

export function noteResult(runs: Runs, { call, outcome, output }: ResultEvent): void {
  runs.waiting = runs.waiting.filter(({ id }) => id !== call.at.id);
  if (outcome !== "ok" && outcome !== "failed") return;
  if (call.action.type === "delegate" || (bringsNews(call) && showsPass(output))) noteUnseen(runs);
  else if (mayRunUnseen(call)) noteUnseen(runs, showsPass(output) ? "likely" : "possibly");
}

function noteGap(runs: Runs, { call }: GapEvent): void {
  // A call that we know of is among those that wait, where it could matter.
  if (!call) noteUnseen(runs, "possibly");
}

/** The user's own command may be the run, and going back may have undone the last edit. */
export function noteNotice(runs: Runs, { source }: NoticeEvent): void {
  if (source === "user-shell" || source === "rewind") noteUnseen(runs);
}

type Holder = { state: { runs: Runs } };

/** The listeners of a check that keeps `runs` in its state. One that it overrides calls the `note…` function itself. */
export const followRuns = {
  command: (command: CommandAct, { state }: Holder): void => noteCommand(state.runs, command),
  commit: (commit: CommitAct, { state }: Holder): void => noteHooks(state.runs, commit),
  push: (push: PushAct, { state }: Holder): void => noteHooks(state.runs, push),
  attempt: (call: Call, { state }: Holder): void => noteAttempt(state.runs, call),
  result: (result: ResultEvent, { state }: Holder): void => noteResult(state.runs, result),
  gap: (gap: GapEvent, { state }: Holder): void => noteGap(state.runs, gap),
};
