import { errorMessage } from "../platform/errors.ts";
import { squeeze } from "../platform/text.ts";
import type { Routing } from "../routing/findings.ts";
import type { Routed } from "../routing/item.ts";
import type { RunRecord } from "./run-record.ts";

export const SKIPPED_LINE = "Session audit: transcript unavailable — audit skipped";

function refs(routed: Routed[]): string {
  return routed.length > 0 ? ` (${[...new Set(routed.map(({ ref }) => ref))].join(", ")})` : "";
}

/** `auditorFault` says why only the checks stand behind the result, such as "the auditor did not finish". */
export function closeLine(routing: Routing, observations: number, auditorFault?: string): string {
  const { routed, already_routed, recovered } = routing;
  return [
    `Session audit: ${routed.length} failure(s) routed${refs(routed)}, ${observations} observation(s)`,
    ...(already_routed.length > 0 ? [`${already_routed.length} routed earlier${refs(already_routed)}`] : []),
    ...(recovered.length > 0 ? [`${recovered.length} left from another audit${refs(recovered)}`] : []),
    ...(auditorFault ? [`${auditorFault}, so this covers the coded checks only`] : []),
  ].join("; ");
}

/** What the user is shown. */
export function withDetails({ line, details = [] }: { line: string; details?: string[] }): string {
  return [line, ...details].join("\n");
}

export function faultLine(error: unknown, retry: string): string {
  return `Session audit: not completed — ${squeeze(errorMessage(error)).replace(/\.$/, "")}. Once that is mended, run ${retry}`;
}

/** A clean audit leaves a trace in the memory tool too. Only the agent can call that. */
export function memoryRequest({ session_id, observations }: RunRecord): string {
  return (
    `Agent: call mem_save once, with type "discovery", topic_key "session-audit/${session_id}/run", ` +
    `capture_prompt false and content "verdict: none — 0 failures routed, ${observations} observation(s)".`
  );
}
