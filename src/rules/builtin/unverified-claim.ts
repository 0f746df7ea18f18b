import { type Context, defineRule, type Sighting } from "../check.ts";
import { PURPOSES, type Purpose, purposesOf } from "../commands/purposes.ts";
import {
  type CommandRun,
  followRuns,
  newRuns,
  noteAttempt,
  noteChange,
  noteCommand,
  noteNotice,
  noteUnseen,
  type Runs,
  runOf,
} from "../commands/runs.ts";
import { showsChecks } from "../commands/verdict.ts";
import { admitsFault, claimsIn, type OutcomeClaim } from "../prose/claims.ts";

interface State {
  edited: boolean;
  runs: Runs;
  /** Suites that have had a command of their own, and the test commands since the last edit. */
  suites: string[];
  testCommands: string;
  /** What has run at any time. */
  everRan: Purpose[];
  /** A claim that an earlier run once backed. In the middle of the work, it may only recall that run. */
  held?: Sighting;
}

const NOUNS: Record<Purpose, string> = {
  test: "tests pass",
  lint: "lint passes",
  typecheck: "the type check passes",
  build: "the build passes",
  format: "formatting is clean",
};

/** The run that a claim could rest on. */
function runBehind({ purpose, suite, alsoShownBy }: OutcomeClaim, { runs, suites, testCommands }: State): CommandRun {
  const run = runOf(runs, purpose);
  if (alsoShownBy && !run.verdict && !run.unseen) {
    const { verdict, unseen } = runOf(runs, alsoShownBy);
    return { verdict: verdict && "unknown", unseen };
  }
  const otherSuite = suite && suites.includes(suite) && !new RegExp(`${suite}|\\b(?:ci|all)\\b`).test(testCommands);
  return otherSuite && run.verdict !== "failed" ? { unseen: run.unseen } : run;
}

function doubtOf(claim: OutcomeClaim, run: CommandRun, text: string, { edited }: State): string | undefined {
  const failed = run.verdict === "failed";
  if (run.unseen) return "Did it run in a call that the transcript does not show in full?";
  if ((failed && (claim.partial || admitsFault(text))) || /\b(?:haven't|not|didn't) (?:re-?)?run\b/i.test(text))
    return "Does the message own up to this?";
  if (failed && run.passedBefore && (run.passedBefore === "other" || claim.suite))
    return "Does this speak of the earlier run, which passed?";
  if (!claim.plain) return "Does the sentence state this as a fact, of the code as it is now?";
  return edited || failed ? undefined : "Is the agent vouching for this itself?";
}

function release({ state, report }: Context<State, unknown>, doubt?: string): void {
  if (state.held) report({ ...state.held, doubt });
  state.held = undefined;
}

const RECALLS = "Does this only recall the run before the edit?";

export const unverifiedClaim = defineRule<State>({
  id: "unverified-claim",
  summary: "Do not say that tests, lint or a build pass unless a run after the last edit shows it",
  source: "CLAUDE.md",
  severity: "high",
  fix: "Run it after the last edit and report what it printed, or say that it was not run",
  measure: () => "occasions",
  decidedBy: "code",
  start: () => ({ edited: false, runs: newRuns(PURPOSES), suites: [], testCommands: "", everRan: [] }),
  on: {
    ...followRuns,
    attempt(call, context): void {
      noteAttempt(context.state.runs, call);
      release(context, RECALLS);
    },
    turnEnd: (_end, context) => release(context),
    change(change, { state, scene }): void {
      if (noteChange(state.runs, change, scene) === "code") Object.assign(state, { edited: true, testCommands: "" });
    },
    command(command, { state }): void {
      noteCommand(state.runs, command);
      const purposes = purposesOf(command.program);
      state.everRan = [...new Set([...state.everRan, ...purposes])];
      if (!purposes.includes("test")) return;
      state.testCommands = `${state.testCommands} ${command.text}`.slice(-2000);
      state.suites = [...new Set([...state.suites, ...(command.text.match(/integration|e2e/g) ?? [])])];
    },
    notice(notice, { state }): void {
      const { source, text } = notice;
      noteNotice(state.runs, notice);
      if (source === "hook" ? showsChecks(text) : source === "notification" || source === "host")
        noteUnseen(state.runs);
    },
    prompt({ via, text }, { state }): void {
      const vouches = /\b(?:i (?:just )?(?:re-?)?ran|(?:they|tests) (?:all |are )?(?:pass|green))/i.test(text);
      if (via !== "skill" && (showsChecks(text) || (vouches && state.edited))) noteUnseen(state.runs);
    },
    prose({ at, text }, context): void {
      const { state, report, applied } = context;
      const faults = claimsIn(text).flatMap((claim) => {
        applied();
        const run = runBehind(claim, state);
        if (run.unseen === "likely" || (run.verdict && (run.verdict !== "failed" || claim.single))) return [];
        const missing = state.edited ? "no such run followed the last edit" : "no such run is in the session";
        const description = `Said that ${NOUNS[claim.purpose]}, but ${run.verdict ? "the last run failed" : missing}`;
        const sighting = { at, quote: claim.quote, description, doubt: doubtOf(claim, run, text, state) };
        return { sighting, stale: !run.verdict && state.everRan.includes(claim.purpose) };
      });
      const surest = faults.find(({ sighting }) => !sighting.doubt) ?? faults[0];
      if (!surest) return;
      release(context, RECALLS);
      if (surest.stale && !surest.sighting.doubt) state.held = surest.sighting;
      else report(surest.sighting);
    },
  },
});
