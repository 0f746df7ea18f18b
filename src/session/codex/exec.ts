// `codex exec --json`. It shows neither the prompt, nor a command's folder, nor a call that was refused before it began.
import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import { emitCutStream } from "../endings.ts";
import type { Place } from "../events.ts";
import { closeCall, findOpenCall, noteFacts, openCall, type Reader, type Reading } from "../reader.ts";
import { itemAction, itemInput, itemResult, unseenAgentGap, usageEvent } from "./items.ts";

interface Memory {
  /** Each run in a file numbers its items from 0 again. */
  runs: number;
  /** The last line of a turn that has not ended. */
  unendedAt?: number;
  /** An error that is fatal unless the turn goes on. */
  error?: { at: Place; message: string };
  answer: string;
}

function readItem(record: JsonObject, place: Place, reading: Reading<Memory>): void {
  const { own, emit } = reading;
  const item = asObject(record.item);
  const id = asString(item.id) ?? place.id;
  const at = { ...place, id: own.runs > 1 ? `${id}.${own.runs}` : id };
  const tool = asString(item.type ?? item.item_type) ?? "";
  const done = record.type === "item.completed";
  const action = itemAction(item);
  if (action) {
    if (!findOpenCall(reading, at.id)) openCall(reading, { at, tool, input: itemInput(item), action });
    if (done && action.type === "delegate") emit(unseenAgentGap(at));
    if (done) closeCall(reading, at, itemResult(item));
  } else if (done && tool === "error") {
    emit({ type: "run", at, status: "warning", message: asString(item.message) ?? "" });
  } else if (done && (tool === "agent_message" || tool === "assistant_message")) {
    own.answer = asString(item.text) ?? "";
    emit({ type: "prose", at, text: own.answer });
  }
}

function read(record: JsonObject, line: number, reading: Reading<Memory>): void {
  const { own, emit } = reading;
  const at: Place = { line, id: `line-${line}`, turn: reading.state.turn };
  const type = asString(record.type) ?? "";
  const failure = asString(asObject(record.error).message) ?? own.error?.message ?? "the turn failed";
  if (own.error && (type !== "turn.failed" || own.error.message !== failure)) {
    emit({ type: "run", status: "warning", ...own.error });
  }
  own.error = undefined;
  if (type === "error") own.error = { at, message: asString(record.message) ?? "" };
  else if (/^(?:thread|turn|item)\./.test(type))
    own.unendedAt = /^turn\.(?:completed|failed)$/.test(type) ? undefined : line;

  if (type.startsWith("item.")) readItem(record, at, reading);
  else if (type === "turn.failed") emit({ type: "run", at, status: "failed", message: failure });
  else if (type === "turn.completed") {
    emit(usageEvent(asObject(record.usage), at));
    emit({ type: "run", at, status: "completed", message: own.answer });
  } else if (type === "thread.started") {
    own.runs += 1;
    noteFacts(reading, at, { sessionId: asString(record.thread_id), entrypoint: "exec" });
  }
}

export const codexExec: Reader<Memory> = {
  format: "codex-exec-json",
  detects: (records) =>
    records.some(({ type }) => /^(?:thread|turn|item)\.(?:started|completed|failed)$/.test(asString(type) ?? "")),
  start: () => ({ runs: 0, answer: "" }),
  read,
  finish(reading): void {
    const { error, unendedAt } = reading.own;
    if (error) reading.emit({ type: "run", status: unendedAt ? "failed" : "warning", ...error });
    else if (unendedAt) emitCutStream(reading, unendedAt);
  },
};
