import { spawn } from "node:child_process";
import { constants } from "node:os";
import { errorCode, fileFault } from "../platform/errors.ts";

export interface WorkerEnd {
  /** As a shell gives it: 128 plus the number for a signal, 127 for a missing program. */
  code: number;
  signal?: NodeJS.Signals;
  /** Why it did not start. */
  fault?: string;
}

export type StreamName = "stdout" | "stderr";

const PASSED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const LINGER_MS = 1000;

/** Runs a command as if nothing stood between: same input, output and signals. `copy` sees the output too. */
export function runWorker(
  [program = "", ...args]: string[],
  copy: (stream: StreamName, bytes: Buffer) => void,
): Promise<WorkerEnd> {
  const child = spawn(program, args, { stdio: ["inherit", "pipe", "pipe"] });
  for (const name of ["stdout", "stderr"] as const) {
    child[name].on("data", (bytes: Buffer) => {
      copy(name, bytes);
      process[name].write(bytes);
    });
    process[name].on("error", () => child[name].destroy());
  }
  const pass = (signal: NodeJS.Signals): void => {
    // A terminal has sent its keys' signals to the worker already, and a second often means "quit at once".
    const fromKeys = process.stdin.isTTY && (signal === "SIGINT" || signal === "SIGQUIT");
    if (!fromKeys) child.kill(signal);
  };
  for (const signal of PASSED_SIGNALS) process.on(signal, pass);
  let startError: Error | undefined;
  child.on("error", (error) => {
    if (child.pid === undefined) startError = error;
  });
  // A server that the worker left running holds its output open for ever.
  const letGo = (): void => {
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  child.on("exit", () => setTimeout(() => setImmediate(letGo), LINGER_MS).unref());
  return new Promise((done) =>
    child.on("close", (code, signal) => {
      for (const passed of PASSED_SIGNALS) process.off(passed, pass);
      if (startError)
        done({
          code: errorCode(startError) === "ENOENT" ? 127 : 126,
          fault: `Cannot start ${program}: ${fileFault(startError)}`,
        });
      else done(signal ? { code: 128 + constants.signals[signal], signal } : { code: code ?? 1 });
    }),
  );
}
