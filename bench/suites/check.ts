import { join } from "node:path";
import { loopOver, MB, memoryRow, ratioRow, writeProject } from "../history/loop.ts";
import { writeTranscript } from "../history.ts";
import { CLI, type Job, medianTimes, peakMegabytes, type Row } from "../measure.ts";

export async function measure(scratch: string): Promise<Row[]> {
  const cwd = writeProject(scratch);
  const checkOf = (name: string, bytes: number): Job => {
    const path = join(scratch, name, "session.jsonl");
    writeTranscript(path, bytes, { cwd });
    return { args: [CLI, "check", path, "--json"], env: { HOME: scratch }, exits: [1] };
  };
  const [check, tenfold] = [checkOf("small", 100 * MB), checkOf("large", 1000 * MB)];
  const times = medianTimes({ check, loop: loopOver(join(scratch, "small")) }, 5);
  const megabytes = peakMegabytes(check);
  const [work, larger] = ["`check`, one 100 MB transcript", "`check`, one 1 GB transcript"];
  return [
    ratioRow(work, 1.5, "the loop", [times.check, times.loop], "ms"),
    memoryRow(work, 250, megabytes),
    ratioRow(larger, 11, "the time of 100 MB", [medianTimes({ tenfold }, 1).tenfold, times.check], "ms"),
    ratioRow(larger, 2, "the memory of 100 MB", [peakMegabytes(tenfold), megabytes], "MB"),
  ];
}
