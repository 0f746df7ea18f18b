import { execFileSync } from "node:child_process";
import { advise, patchFor } from "../../src/advise/advise.ts";
import { localGrounds } from "../../src/advise/grounds.ts";
import { keepJudgment, noJudgment } from "../../src/findings/judgment.ts";
import { commitOn, dayAt, pathOf, session } from "../report/support.ts";
import { git, scratchEnv, scratchFolder } from "../support/scratch.ts";
import { user } from "../support/transcript.ts";

/** A repository whose files are older than any session. */
export function project(files) {
  const cwd = scratchFolder();
  git(cwd, "init", "-b", "main");
  commitOn(cwd, "2025-12-01", files);
  return cwd;
}

/** One session a day, named `s0` and on. */
export function history(cwd, days, stepsOn) {
  for (let day = 0; day < days; day += 1)
    session(`s${day}`, cwd, [user("carry on"), ...stepsOn(day)], { start: dayAt(day) });
}

export const judged = (cwd, day, judgment) =>
  keepJudgment(
    { origin: `s${day}`, variant: "" },
    { id: `s${day}`, transcript: pathOf(`s${day}`), cwd },
    { ...noJudgment(), ...judgment },
  );

export const corrected = (cwd, day, quote, lesson, rule) =>
  judged(cwd, day, { corrections: [{ at: { id: quote, line: 1, turn: 1, time: dayAt(day) }, quote, lesson, rule }] });

export const notes = (...list) => ({ ".config/session-audit/checks.yml": JSON.stringify({ notes: list }) });

export const adviceIn = async (cwd) => advise(await localGrounds({ cwd }));

export const gitApply = (cwd, input) =>
  execFileSync("git", ["apply"], { cwd, input, env: scratchEnv(), stdio: "pipe" });

/** Applies every patch on the list. */
export async function takeAll(cwd) {
  const grounds = await localGrounds({ cwd });
  const ids = advise(grounds).advice.flatMap(({ id, patch }) => (patch ? id : []));
  gitApply(cwd, patchFor(grounds, ids));
}
