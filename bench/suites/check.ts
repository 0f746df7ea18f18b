import { statSync } from "node:fs";
import { join } from "node:path";
import { MB, workload } from "../history/workload.ts";
import { writeTranscript } from "../history.ts";
import { CLI, type Given, type Job, NODE_START, peakMegabytes, type Row, timesOf } from "../measure.ts";
import { growthRow, memoryRow, timeRow } from "../rows.ts";

export async function measure(scratch: string, given: Given): Promise<Row[]> {
  const { cwd, transcripts } = workload(scratch, given);
  const env = { HOME: scratch, TMPDIR: scratch };
  const checkOf = (path: string): Job => ({ args: [CLI, "check", path, "--cwd", cwd, "--json"], env, exits: [0, 1] });
  const ofSize = (bytes: number): Job => {
    const path = join(scratch, `${bytes}.jsonl`);
    writeTranscript(path, bytes, { cwd });
    return checkOf(path);
  };
  const bySize = transcripts.toSorted((a, b) => statSync(a).size - statSync(b).size);
  const usual = timesOf({ check: checkOf(bySize[Math.floor(bySize.length / 2)] ?? ""), node: NODE_START }, 21);
  const [long, tenth] = [ofSize(500 * MB), ofSize(50 * MB)];
  const times = timesOf({ long, tenth }, 1);
  const megabytes = peakMegabytes(long);
  const work = "`check`, one transcript of 500 MB against 50 MB";
  return [
    timeRow("`check`, the median session", 2.5, "Node's start", usual.check, usual.node),
    timeRow(work, 11, "the time", times.long, times.tenth),
    growthRow(work, megabytes, peakMegabytes(tenth)),
    memoryRow("`check`, one transcript of 500 MB", 250, megabytes),
  ];
}
