// With CCUSAGE set to that program's path, it is measured beside ours: offline, on the generated folder alone.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { loopOver, MB, memoryRow, ratioRow, writeProject } from "../history/loop.ts";
import { writeHistory, writeTranscript } from "../history.ts";
import { CLI, type Job, medianTimes, peakMegabytes, type Row } from "../measure.ts";

const TRIES = 3;

function history(home: string, cwd: string, sessions: number): { folder: string; first: Job } {
  const folder = writeHistory(join(home, ".claude", "projects"), cwd, sessions, sessions * MB);
  const prepare = (): void => rmSync(join(home, ".local"), { recursive: true, force: true });
  return { folder, first: { args: [CLI, "report", "--json"], cwd, env: { HOME: home }, prepare } };
}

export async function measure(scratch: string): Promise<Row[]> {
  const cwd = writeProject(scratch);
  const home = join(scratch, "large");
  const { folder, first } = history(home, cwd, 1000);
  const tenth = history(join(scratch, "small"), cwd, 100).first;
  let seed = 1000;
  const oneMore = (): void => {
    seed += 1;
    writeTranscript(join(folder, `session-${seed}.jsonl`), MB, { cwd, seed, start: Date.UTC(2026, 5, 29) });
  };
  const program = process.env.CCUSAGE;
  const env = { HOME: home, CLAUDE_CONFIG_DIR: join(home, ".claude") };
  const ccusage: Job = program
    ? { program, args: ["claude", "daily", "--offline", "--json"], cwd, env }
    : { args: ["-e", ""] };
  const again = { ...first, prepare: oneMore };
  const times = medianTimes({ first, again, loop: loopOver(folder), ccusage, tenth }, TRIES);
  const megabytes = peakMegabytes(first);

  const [cold, warm] = ["`report`, 1 GB in 1,000 sessions, first run", "`report`, again after one more session"];
  const rival = `${(times.ccusage / times.loop).toFixed(2)} x the loop (${times.ccusage.toFixed(0)} ms)`;
  const beside = [
    { work: "`ccusage` on the same 1 GB", goal: "shown for comparison", measured: rival, holds: true },
    ratioRow(warm, 1, "`ccusage`", [times.again, times.ccusage], "ms"),
  ];
  return [
    ratioRow(cold, 1, "the loop", [times.first, times.loop], "ms"),
    memoryRow(cold, 400, megabytes),
    ratioRow(cold, 11, "the time of 100 MB", [times.first, times.tenth], "ms"),
    ratioRow(cold, 2, "the memory of 100 MB", [megabytes, peakMegabytes(tenth)], "MB"),
    ratioRow(warm, 0.2, "the loop", [times.again, times.loop], "ms"),
    ...(program ? beside : []),
  ];
}
