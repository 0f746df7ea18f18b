// The agent can have a prompt sent to itself later. It comes back in a record that looks like the user's.
import { hashNumber } from "../../platform/hash.ts";
import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Call } from "../events.ts";
import type { Speech } from "./speaker.ts";

export interface ScheduleMemory {
  /** Hashes of the prompts that the agent scheduled. */
  scheduled?: number[];
  /** The host has said that a scheduled task fired, and its prompt has not come yet. */
  fired?: boolean;
}

const SCHEDULERS = new Set(["ScheduleWakeup", "CronCreate"]);
const MAX_SCHEDULED = 50;

function hashOf(prompt: string): number {
  return hashNumber(prompt.trim().replace(/\s+/g, " "));
}

export function noteSchedule({ tool, input }: Call, own: ScheduleMemory): void {
  const prompt = SCHEDULERS.has(tool) ? asString(input.prompt) : undefined;
  if (prompt) own.scheduled = [...new Set([...(own.scheduled ?? []), hashOf(prompt)])].slice(-MAX_SCHEDULED);
}

/** The speech, as a notice where a schedule sent it. `marks` holds the host's labels for it. */
export function unlessScheduled(
  speech: Speech | undefined,
  marks: JsonObject,
  own: ScheduleMemory,
): Speech | undefined {
  if (!speech || asObject(marks.origin).kind === "human" || marks.promptSource === "typed") return speech;
  if (speech.type === "notice" && speech.source !== "host" && speech.source !== "notification") return speech;
  const text = speech.type === "prompt" && speech.command ? `/${speech.command} ${speech.text}`.trim() : speech.text;
  const isScheduled = own.fired || marks.scheduledTaskId !== undefined || own.scheduled?.includes(hashOf(text));
  own.fired = undefined;
  return isScheduled ? { type: "notice", source: "schedule", text } : speech;
}
