import { isFile } from "../platform/files.ts";
import { asObject, asString } from "../platform/json.ts";
import { logFault } from "../platform/log.ts";
import { timeOf } from "../platform/time.ts";
import { readSession } from "../session/read.ts";
import { readRecords } from "../session/records.ts";
import type { Handoff } from "./handoff.ts";
import type { AuditorCost } from "./run-record.ts";

/** A session's events name only the main agent's model. */
function modelOf(agentTranscript: string): string | undefined {
  let model: string | undefined;
  readRecords(agentTranscript, {
    record(record): boolean {
      model = asString(asObject(record.message).model);
      return model === undefined;
    },
    unreadable: () => undefined,
  });
  return model;
}

/** What the auditor has used so far, from its own transcript. */
export function auditorCost({ agentTranscript }: Handoff): AuditorCost | undefined {
  if (!agentTranscript || !isFile(agentTranscript)) return undefined;
  const tokens = { input_tokens: 0, output_tokens: 0, cache_read_tokens: 0, cache_write_tokens: 0 };
  const times: number[] = [];
  try {
    readSession(agentTranscript, (event) => {
      if (event.at.time) times.push(timeOf(event.at.time));
      if (event.type !== "usage") return;
      tokens.input_tokens += event.input;
      tokens.output_tokens += event.output;
      tokens.cache_read_tokens += event.cacheRead;
      tokens.cache_write_tokens += event.cacheWrite;
    });
  } catch (error) {
    logFault("auditor-cost", error);
    return undefined;
  }
  return { model: modelOf(agentTranscript), ...tokens, seconds: ((times.at(-1) ?? 0) - (times[0] ?? 0)) / 1000 || 0 };
}
