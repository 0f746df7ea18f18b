import { printable } from "../../platform/text.ts";
import type { CommandAct } from "../../session/acts.ts";
import type { Purpose } from "./purposes.ts";

export type Verdict = "passed" | "failed" | "unknown";

const COMPILE_FAULT = /\berror TS\d+|^error(?:\[E\d+\]|: could not compile)|^Found [1-9]\d* errors? in/m;

const FAILED: Record<Purpose, RegExp> = {
  test: /(?<![\w.])[1-9]\d* (?:tests? )?(?:failed|failing|failures?|fail)\b|^(?:--- )?FAIL(?:ED)?\b|^test result: FAILED|\bFailures: [1-9]|^# fail [1-9]|\bFailed: +[1-9]|^FAILURES!|\b[1-9]\d* errors? in [\d.]+s|Some tests failed|\*\* TEST FAILED/m,
  lint: /\([1-9]\d* errors?|^Found [1-9]\d* errors?\.$|^[1-9]\d* issues:|\b[1-9]\d* offenses? detected$|^error: could not compile/m,
  typecheck: COMPILE_FAULT,
  build: new RegExp(`${COMPILE_FAULT.source}|BUILD FAIL|Build failed|Failed to compile|error during build`, "m"),
  format: /Code style issues found|would (?:be )?reformat/i,
};

const PASSED =
  /\b\d+ (?:tests? )?(?:passed|passing|pass)\b|^ok\s|^PASS\b|\b0 (?:failures|issues|errors|problems)|All checks passed|BUILD SUCCESS|no offenses/m;

const CLEAN_SUMMARY = /\b\d+ (?:tests? )?(?:passed|passing|pass)\b|\b0 fail|\bfail(?:ed|ures)?:? +0\b/i;

const NEVER_STARTED = /command not found|no tests? (?:files )?(?:found|ran)|missing script/i;

// Summaries stand at the end.
const TAIL_CHARS = 6000;

/** Where the program stands on its line. With `only`, the line's exit code is its own; with `last`, a zero is. */
function placeOnLine({ program, call }: CommandAct): "only" | "last" | undefined {
  const line = call.action.type === "shell" ? call.action.command.trim() : "";
  if (program.pipedOut || !line.endsWith(program.text)) return undefined;
  return /&&|;|\n/.test(line.slice(0, -program.text.length).replace(/^cd \S+ &&/, "")) ? "last" : "only";
}

/** What the output says. Tests log failures that they provoke, so one that a clean summary follows settles nothing. */
function shownBy(output: string, purpose: Purpose): Verdict | undefined {
  const lines = output.split("\n");
  const failure = lines.findLastIndex((line) => FAILED[purpose].test(line));
  if (failure === -1) return PASSED.test(output) ? "passed" : undefined;
  const later = purpose === "test" ? lines.slice(failure + 1) : [];
  return later.some((line) => CLEAN_SUMMARY.test(line)) ? "unknown" : "failed";
}

/** How a run ended. A pipe hides the exit code, so the output counts too. */
export function verdictOf(command: CommandAct, purpose: Purpose): Verdict {
  const { program, ending, call } = command;
  if (ending.outcome === "pending" || ending.partial || program.background) return "unknown";
  // With the change stashed, the run shows how things stood before it.
  if (call.action.type === "shell" && call.action.command.includes("git stash")) return "unknown";
  const output = printable(ending.output.slice(-TAIL_CHARS));
  if (output.includes(`${program.name}: command not found`)) return "failed";
  const [shown, place] = [shownBy(output, purpose), placeOnLine(command)];
  if (ending.outcome === "failed") return shown === "failed" || (!shown && place === "only") ? "failed" : "unknown";
  if (place) return shown === "failed" ? "unknown" : "passed";
  return shown ?? (program.pipedOut ? "unknown" : "passed");
}

export const showsPass = (output: string): boolean => PASSED.test(output.slice(-TAIL_CHARS));

export const neverStarted = (output: string): boolean => NEVER_STARTED.test(output.slice(0, 2000));

/** Whether a git hook, or another wrapper, shows that it ran checks. */
export function showsChecks(output: string): boolean {
  return (
    PASSED.test(output) ||
    /husky|lefthook|lint-staged|pre-(?:commit|push)|\.{5}(?:Passed|Skipped)/i.test(output.replace(/^\[.*/gm, ""))
  );
}
