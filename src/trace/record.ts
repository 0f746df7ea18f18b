// Recording never stands in the worker's way: after any fault of ours, it runs on unrecorded.
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileFault } from "../platform/errors.ts";
import { stateFolder } from "../platform/folders.ts";
import { asObject } from "../platform/json.ts";
import { changeAttempts } from "./manifest.ts";
import { runWorker, type StreamName, type WorkerEnd } from "./worker.ts";

interface Recording {
  folder: string;
  id: string;
}

const logOf = (id: string, stream: StreamName): string => `launches/${id}/${stream}.log`;

async function beginAttempt(given: string | undefined, now: Date): Promise<Recording> {
  const stamp = now.toISOString().replace(/[-:]|\..*/g, "");
  const folder = given ? resolve(given) : mkdtempSync(join(stateFolder("traces"), `${stamp}-`));
  const id = await changeAttempts(folder, (attempts) => {
    const isTaken = (name: string): boolean =>
      existsSync(join(folder, "launches", name)) || attempts.some((entry) => asObject(entry).id === name);
    let number = attempts.length + 1;
    while (isTaken(`a${number}`)) number += 1;
    const name = `a${number}`;
    mkdirSync(join(folder, "launches", name), { recursive: true });
    const [trace, stderr] = [logOf(name, "stdout"), logOf(name, "stderr")];
    for (const log of [trace, stderr]) writeFileSync(join(folder, log), "", { mode: 0o600 });
    attempts.push({ id: name, status: "running", trace, stderr, started_at: now.toISOString() });
    return name;
  });
  return { folder, id };
}

function endAttempt({ folder, id }: Recording, { code, signal }: WorkerEnd): Promise<void> {
  const ending = { status: signal ? "interrupted" : code === 0 ? "completed" : "failed", exit_code: code };
  return changeAttempts(folder, (attempts) => {
    Object.assign(attempts.find((entry) => asObject(entry).id === id) ?? {}, ending);
  });
}

/** Runs a worker as a new attempt of the run in `folder`, or of a new run in the state folder. */
export async function recordWorker(
  command: string[],
  folder: string | undefined,
  now: Date,
  warn: (text: string) => void,
): Promise<WorkerEnd & { folder?: string }> {
  let broken = false;
  const giveUp = (error: unknown): undefined => {
    broken = true;
    warn(`The attempt is not fully recorded: ${fileFault(error)}`);
  };
  const recording = await beginAttempt(folder, now).catch(giveUp);
  const end = await runWorker(command, (stream, bytes) => {
    try {
      if (recording && !broken) appendFileSync(join(recording.folder, logOf(recording.id, stream)), bytes);
    } catch (error) {
      giveUp(error);
    }
  });
  if (recording) await endAttempt(recording, end).catch(giveUp);
  return { ...end, folder: recording?.folder };
}
