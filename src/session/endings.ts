// How calls and runs end, where several formats agree.
import type { Place, ResultEvent } from "./events.ts";
import { closeCall, findOpenCall, type Reading } from "./reader.ts";

export type Result = Omit<ResultEvent, "type" | "at" | "call">;

/** A failure is still a failure where the record of its call was lost. */
export function emitOrphanFailure(reading: Reading<unknown>, at: Place, result: Result, tool = "unknown"): void {
  reading.emit({ type: "result", at, call: { at, tool, input: {}, action: { type: "other" } }, ...result });
}

export function endCall(reading: Reading<unknown>, at: Place, result: Result, tool?: string): void {
  const isOrphan = !findOpenCall(reading, at.id);
  closeCall(reading, at, result);
  if (isOrphan && result.outcome !== "ok") emitOrphanFailure(reading, at, result, tool);
}

export function emitCutStream(reading: Reading<unknown>, line: number): void {
  const at = { line, id: `line-${line}`, turn: reading.state.turn };
  const message = "the stream was cut: it ends before the run does";
  reading.emit({ type: "run", at, status: "failed", message });
  reading.emit({ type: "gap", at, kind: "cut-stream", detail: message });
}
