// A slow command returns at once with a process id, and a later poll brings its outcome.
import { asString, type JsonObject } from "../../platform/json.ts";
import { clipMiddle } from "../../platform/text.ts";
import { programsOf } from "../../shell/parse.ts";
import type { Result } from "../endings.ts";
import type { Action, Place } from "../events.ts";
import { closeCall, findOpenCall, type Reading } from "../reader.ts";
import { itemResult } from "./items.ts";
import type { Output } from "./outputs.ts";

export interface ProcessMemory {
  /** `at` is the last news of the call; `told` is set once its outcome was emitted. */
  processes: { id: string; at: Place; output: string; told?: boolean }[];
}

type ProcessReading = Reading<ProcessMemory>;

const MAX_PROCESSES = 64;
const MAX_OUTPUT_CHARS = 100_000;

/** Ends the waiting calls with what is known so far. */
export function releaseProcesses(reading: ProcessReading): void {
  for (const process of reading.own.processes) {
    const { at, output } = process;
    if (findOpenCall(reading, at.id)) closeCall(reading, at, { outcome: "ok", output, partial: true });
    process.output = "";
  }
}

/** A command that was started must be seen before the edits, commits and pushes that follow it. */
export function releaseBefore(action: Action, reading: ProcessReading): void {
  if (!reading.own.processes.some(({ at }) => findOpenCall(reading, at.id))) return;
  const programs = action.type === "shell" ? programsOf(action.command, action.dialect) : [];
  if (action.type === "change" || programs.some(({ name }) => name === "git" || name === "gh"))
    releaseProcesses(reading);
}

export function holdProcess(id: string, at: Place, output: string, reading: ProcessReading): void {
  if (reading.own.processes.length >= MAX_PROCESSES) releaseProcesses(reading);
  const others = reading.own.processes.filter((process) => process.id !== id).slice(1 - MAX_PROCESSES);
  reading.own.processes = [...others, { id, at, output }];
}

/** Gives a poll's news to the command that it is about, and returns the poll's own result. */
export function readPoll(id: string, { result, process: running }: Output, at: Place, reading: ProcessReading): Result {
  const process = reading.own.processes.find((known) => known.id === id);
  if (!process || (!running && result.exitCode === undefined)) return result;
  const waits = findOpenCall(reading, process.at.id) !== undefined;
  if (waits) process.output = clipMiddle(process.output + result.output, MAX_OUTPUT_CHARS);
  if (running) return result;
  reading.own.processes = reading.own.processes.filter((known) => known !== process);
  if (waits) closeCall(reading, { ...at, id: process.at.id }, { ...result, output: process.output });
  return waits || process.told ? { outcome: "ok", output: result.output } : result;
}

/** Ends a waiting call by the host's own report. False where the report is about no known process. */
export function readProcessEnd(item: JsonObject, at: Place, reading: ProcessReading): boolean {
  const process = reading.own.processes.find(
    (known) => known.at.id === at.id || known.id === asString(item.process_id),
  );
  if (process && findOpenCall(reading, process.at.id)) {
    closeCall(reading, { ...at, id: process.at.id }, itemResult(item));
    Object.assign(process, { told: true, output: "" });
  }
  return process !== undefined;
}
