// With CCUSAGE set to that program's path, it is measured beside ours: offline, on the copied sessions alone.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { USUAL_CHECKS, writeProject } from "../history/project.ts";
import { homeWith, loopOver, MB, workload } from "../history/workload.ts";
import { writeTranscript } from "../history.ts";
import { CLI, type Given, type Job, NODE_START, peakMegabytes, type Row, timesOf } from "../measure.ts";
import { growthRow, memoryRow, timeRatios, timeRow } from "../rows.ts";

const TRIES = 3;

function firstReport(home: string, cwd: string): Job {
  const prepare = (): void => rmSync(join(home, ".local"), { recursive: true, force: true });
  return { args: [CLI, "report", "--all", "--cwd", cwd, "--json"], env: { HOME: home, TMPDIR: home }, prepare };
}

export async function measure(scratch: string, given: Given): Promise<Row[]> {
  const { cwd, transcripts } = workload(scratch, given);
  const [home, smallHome] = [join(scratch, "all"), join(scratch, "tenth")];
  const folder = homeWith(home, transcripts);
  homeWith(
    smallHome,
    transcripts.filter((_, index) => index % 10 === 0),
  );
  const [first, tenth] = [firstReport(home, cwd), firstReport(smallHome, cwd)];
  const withChecks = (count: number): Job => {
    const project = join(scratch, `checks-${count}`);
    writeProject(project, count);
    return firstReport(home, project);
  };
  const [few, many] = [withChecks(USUAL_CHECKS), withChecks(10 * USUAL_CHECKS)];
  let seed = transcripts.length;
  const oneMore = (): void => {
    seed += 1;
    writeTranscript(join(folder, `session-${seed}.jsonl`), MB, { cwd, seed, start: Date.UTC(2026, 5, 29) });
  };
  const program = process.env.CCUSAGE;
  const env = { HOME: home, CLAUDE_CONFIG_DIR: join(home, ".claude") };
  const ccusage = program ? { program, args: ["claude", "daily", "--offline", "--json"], env } : NODE_START;
  const again = { ...first, prepare: oneMore };
  const times = timesOf({ first, again, loop: loopOver(folder), ccusage, tenth }, TRIES);
  const byChecks = timesOf({ few, many }, 1);
  const megabytes = peakMegabytes(first);

  const work = `First \`report\`, ${transcripts.length} sessions`;
  const [moreSessions, moreChecks] = ["`report`, ten times the sessions", "`report`, ten times the checks"];
  const rival = { work: "`ccusage`", goal: "beside the loop", measured: timeRatios(times.ccusage, times.loop) };
  return [
    timeRow(work, 1.25, "the loop", times.first, times.loop),
    memoryRow(work, 400, megabytes),
    ...(program ? [{ ...rival, holds: true }] : []),
    timeRow("`report`, again after one more session", 0.15, "the loop", times.again, times.loop),
    timeRow(moreSessions, 11, "the time", times.first, times.tenth),
    growthRow(moreSessions, megabytes, peakMegabytes(tenth)),
    timeRow(moreChecks, 11, "the time", byChecks.many, byChecks.few),
    growthRow(moreChecks, peakMegabytes(many), peakMegabytes(few)),
  ];
}
