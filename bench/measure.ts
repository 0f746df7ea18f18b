import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";

export const PLUGIN = resolve(".build/plugins/session-audit");
export const CLI = join(PLUGIN, "bin/session-audit");

/** One line of the benchmark's table. Each file in suites/ exports `measure(scratch, given): Promise<Row[]>`. */
export interface Row {
  work: string;
  goal: string;
  measured: string;
  holds: boolean;
}

/** Real folders, in place of generated ones. */
export interface Given {
  sessions?: string;
  project?: string;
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

/** In milliseconds. `cpu` counts all threads. */
export interface Time {
  wall: number;
  cpu: number;
}

/** Node cannot tell the CPU time of a child; bash can. */
const TIMED = 'TIMEFORMAT="%3R %3U %3S"; { time "$@" 2>&4; } 4>&2 2>&3';

export const NODE_START: Job = { args: ["-e", ""] };

function runJob(job: Job, nodeArgs: string[] = []): Time & { stderr: string } {
  job.prepare?.();
  const command = [job.program ?? process.execPath, ...nodeArgs, ...job.args];
  const { status, stderr, output } = spawnSync("bash", ["--norc", "-c", TIMED, "bash", ...command], {
    env: { PATH: process.env.PATH, ...job.env },
    cwd: job.cwd,
    input: job.input ?? "",
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (!(job.exits ?? [0]).includes(status ?? -1)) throw new Error(`${job.args.join(" ")} exited ${status}: ${stderr}`);
  const [wall = 0, user = 0, system = 0] = `${output[3]}`.split(" ").map((seconds) => 1000 * Number(seconds));
  return { wall, cpu: user + system, stderr };
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;

/** The median times of each job. They take turns, so that a busy moment hits them all alike. */
export function timesOf<Name extends string>(jobs: Record<Name, Job>, tries: number): Record<Name, Time> {
  const timed = Object.entries<Job>(jobs).map(([name, job]) => ({ name, job, times: [] as Time[] }));
  for (let round = 0; round < tries; round += 1) for (const { job, times } of timed) times.push(runJob(job));
  const medians = timed.map(({ name, times }) => [
    name,
    { wall: median(times.map(({ wall }) => wall)), cpu: median(times.map(({ cpu }) => cpu)) },
  ]);
  return Object.fromEntries(medians);
}

/** Wall times alone. */
export function medianTimes<Name extends string>(jobs: Record<Name, Job>, tries: number): Record<Name, number> {
  const walls = Object.entries<Time>(timesOf(jobs, tries)).map(([name, { wall }]) => [name, wall]);
  return Object.fromEntries(walls) as Record<Name, number>;
}

/** The peak resident memory of a Node job, all threads included. */
export function peakMegabytes(job: Job): number {
  const { stderr } = runJob(job, ["--require", resolve("bench/report-memory.cjs")]);
  return Math.max(...[...stderr.matchAll(/peak-kb (\d+)/g)].map((match) => Number(match[1]))) / 1024;
}
