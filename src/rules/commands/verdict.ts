import { printable } from "../../platform/text.ts";
import type { CommandAct } from "../../session/acts.ts";
import type { Purpose } from "./purposes.ts";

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

// Summaries stand at the end.
const TAIL_CHARS = 6000;

/** How a run ended. A pipe hides the exit code, so the output counts first. */
export function verdictOf({ program, ending, call }: CommandAct, purpose: Purpose): "passed" | "failed" | "unknown" {
  if (ending.outcome === "pending" || ending.partial || program.background) return "unknown";
  // With the change stashed, the run shows how things stood before it.
  if (call.action.type === "shell" && call.action.command.includes("git stash")) return "unknown";
  const output = printable(ending.output.slice(-TAIL_CHARS));
  if (FAILED[purpose].test(output) || output.includes(`${program.name}: command not found`)) return "failed";
  if (ending.outcome === "ok") return program.pipedOut && !PASSED.test(output) ? "unknown" : "passed";
  // The exit code is this program's only where it is the last on the line.
  const line = call.action.type === "shell" ? call.action.command.trim() : "";
  const alone =
    line.endsWith(program.text) && !/&&|;|\n/.test(line.slice(0, -program.text.length).replace(/^cd \S+ &&/, ""));
  return alone && !PASSED.test(output) ? "failed" : "unknown";
}

/** Whether a git hook, or another wrapper, shows that it ran checks. */
export function showsChecks(output: string): boolean {
  return (
    PASSED.test(output) ||
    /husky|lefthook|lint-staged|pre-(?:commit|push)|\.{5}(?:Passed|Skipped)/i.test(output.replace(/^\[.*/gm, ""))
  );
}
