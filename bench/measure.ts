import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";

export const PLUGIN = resolve(".build/plugins/session-audit");
export const CLI = join(PLUGIN, "bin/session-audit");

/** One line of the benchmark's table. Each file in suites/ exports `measure(scratch): Promise<Row[]>`. */
export interface Row {
  work: string;
  goal: string;
  measured: string;
  holds: boolean;
}

export interface Job {
  /** Arguments for Node, or for `program`. */
  args: string[];
  program?: string;
  env?: Record<string, string>;
  cwd?: string;
  input?: string;
  /** Runs before each try, outside the timing. */
  prepare?: () => void;
  exits?: number[];
}

function runJob(job: Job, nodeArgs: string[] = []): { ms: number; stderr: string } {
  job.prepare?.();
  const env = { PATH: process.env.PATH, ...job.env };
  const options = { env, cwd: job.cwd, input: job.input ?? "", encoding: "utf8", maxBuffer: 2 ** 30 } as const;
  const start = performance.now();
  const { status, stderr } = spawnSync(job.program ?? process.execPath, [...nodeArgs, ...job.args], options);
  const ms = performance.now() - start;
  if (!(job.exits ?? [0]).includes(status ?? -1)) throw new Error(`${job.args.join(" ")} exited ${status}: ${stderr}`);
  return { ms, stderr };
}

/** The median wall time of each job in milliseconds. They take turns, so that a busy moment hits them all alike. */
export function medianTimes<Name extends string>(jobs: Record<Name, Job>, tries: number): Record<Name, number> {
  const timed = Object.entries<Job>(jobs).map(([name, job]) => ({ name, job, times: [] as number[] }));
  for (let round = 0; round < tries; round += 1) for (const { job, times } of timed) times.push(runJob(job).ms);
  const medians = timed.map(({ name, times }) => [name, times.sort((a, b) => a - b)[Math.floor(tries / 2)]]);
  return Object.fromEntries(medians);
}

/** The peak resident memory of a Node job, all threads included. */
export function peakMegabytes(job: Job): number {
  const { stderr } = runJob(job, ["--require", resolve("bench/report-memory.cjs")]);
  return Math.max(...[...stderr.matchAll(/peak-kb (\d+)/g)].map((match) => Number(match[1]))) / 1024;
}
