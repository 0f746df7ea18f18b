import { spawn } from "node:child_process";
import { isObject, parseJson } from "../platform/json.ts";
import type { Conversation, Harness, Setup } from "./harness.ts";

export interface Supervised {
  /** Its records, one to a line. */
  lines: string[];
  stderr: string;
  calls: number;
  /** The limit that it ran into. */
  stopped?: "calls" | "cost" | "time";
  spentUsd?: number;
  structured?: unknown;
  startError?: Error;
}

interface Job extends Setup {
  harness: Harness;
  program: string;
  prompt: string;
  cwd: string;
  timeoutMs: number;
}

const MAX_STDERR_CHARS = 2000;

/** Runs the agent to its end, or ends it at the first call or moment past its limits. */
export function supervise(job: Job): Promise<Supervised> {
  const { harness, bounds } = job;
  const outcome: Supervised = { lines: [], stderr: "", calls: 0 };
  const env = { ...process.env, ...harness.env(job) };
  const child = spawn(job.program, harness.args(job), { cwd: job.cwd, env, windowsHide: true });
  const stop = (why: Supervised["stopped"]): void => {
    outcome.stopped ??= why;
    child.kill("SIGKILL");
    // A program that it started may hold these open.
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  };
  const ids: (string | undefined)[] = [];
  const conversation: Conversation = {
    bounds,
    count(id): number {
      const number = (id ? ids.indexOf(id) + 1 : 0) || ids.push(id);
      outcome.calls = Math.min(ids.length, bounds.maxCalls);
      if (number > bounds.maxCalls) stop("calls");
      return number;
    },
    spend(usd): void {
      outcome.spentUsd = (outcome.spentUsd ?? 0) + usd;
      if (outcome.spentUsd > (job.maxCostUsd ?? Infinity)) stop("cost");
    },
    answer(value): void {
      outcome.structured = value;
    },
    overspent(): void {
      outcome.stopped ??= "cost";
    },
    send(message): void {
      child.stdin.write(`${JSON.stringify(message)}\n`);
    },
    end(text = ""): void {
      child.stdin.end(text);
    },
  };
  let unfinished = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const record = parseJson(line);
      // Pi repeats the whole reply so far with each token.
      if (!isObject(record) || record.type === "message_update") continue;
      outcome.lines.push(line);
      harness.hear(record, conversation);
    }
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    outcome.stderr = (outcome.stderr + text).slice(-MAX_STDERR_CHARS);
  });
  // An agent that ends early says why on its other streams.
  child.stdin.on("error", () => undefined);
  child.on("error", (error) => {
    outcome.startError = error;
  });
  const timer = setTimeout(() => stop("time"), job.timeoutMs);
  harness.begin(job.prompt, conversation);
  return new Promise((done) =>
    child.on("close", () => {
      clearTimeout(timer);
      done(outcome);
    }),
  );
}
