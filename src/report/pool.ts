// Spreads sessions over the cores. Each thread takes the next unread one, this thread too.
import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { bundledScript } from "../platform/bundled.ts";
import { type ScanJob, Scanner, type ScanResult } from "./scan.ts";
import type { RuleChoice } from "./session-rules.ts";

/** With less to read, a thread costs more to start than it saves. */
const BYTES_PER_THREAD = 16 * 1024 * 1024;
/** Each has a heap of its own. */
const MAX_THREADS = 6;

export interface Assignment {
  view: string;
  choice: RuleChoice;
  jobs: ScanJob[];
  /** Shared: the index of the next job. */
  next: Int32Array;
}

type Done = [index: number, result: ScanResult];

function* claimed({ jobs, next }: Assignment, scanner: Scanner): Generator<Done> {
  for (;;) {
    const index = Atomics.add(next, 0, 1);
    const job = jobs[index];
    if (!job) return;
    yield [index, scanner.scan(job)];
  }
}

/** A worker thread's whole work. */
export function assist(assignment: Assignment, send: (done: Done) => void): void {
  for (const done of claimed(assignment, new Scanner(assignment.view, assignment.choice))) send(done);
}

export async function scanAll(
  work: Omit<Assignment, "next">,
  scanner: Scanner,
  progress: (done: number, total: number) => void,
): Promise<ScanResult[]> {
  // The largest go first, so that the threads end together.
  const jobs = work.jobs.toSorted((a, b) => b.bytes - a.bytes);
  const workerData: Assignment = { ...work, jobs, next: new Int32Array(new SharedArrayBuffer(4)) };
  const results = new Map<number, ScanResult>();
  const take = (done: Done): void => progress(results.set(...done).size, jobs.length);
  const bytes = jobs.reduce((sum, job) => sum + job.bytes, 0);
  const threads = Math.min(availableParallelism(), MAX_THREADS, jobs.length, Math.floor(bytes / BYTES_PER_THREAD));
  const ended = Array.from({ length: threads - 1 }, () => {
    const worker = new Worker(bundledScript("worker-report"), { workerData });
    return new Promise((end) => worker.on("message", take).on("error", end).on("exit", end));
  });
  for (const done of claimed(workerData, scanner)) {
    take(done);
    if (ended.length > 0) await nextTurn();
  }
  await Promise.all(ended);
  // What a thread left undone when it died is done here.
  for (const [index, job] of jobs.entries()) if (!results.has(index)) take([index, scanner.scan(job)]);
  return [...results.values()];
}
