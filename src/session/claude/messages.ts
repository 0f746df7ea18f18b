// The `user` and `assistant` records, which Claude Code's transcripts and streams share.
import { asNumber, asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Call, Place } from "../events.ts";
import { closeCall, findOpenCall, noteFacts, openCall, type Reading } from "../reader.ts";
import { type BranchMemory, noteBranchPoint } from "./branches.ts";
import { blocksOf } from "./content.ts";
import { resultOf, wordsInResult } from "./results.ts";
import { noteSchedule, type ScheduleMemory, unlessScheduled } from "./schedule.ts";
import { type Speech, speechOf } from "./speaker.ts";
import { claudeAction } from "./tools.ts";

export interface MessageMemory extends ScheduleMemory, BranchMemory {
  /** The reply whose usage was last counted, and its output tokens so far. */
  reply?: { key: string; output: number };
  /** Whether the session has said which instruction files it loaded. */
  instructed?: boolean;
  /** A result whose call has not come yet: the host sometimes writes the two in the wrong order. */
  early?: { block: JsonObject; record: JsonObject; at: Place };
  /** The command or skill whose body may come next. */
  awaitedBody?: { name: string; byUser: boolean };
}

/** A reply is one record per block, each repeating its usage. Some proxies give every reply one id. */
function readUsage(message: JsonObject, at: Place, { own, emit }: Reading<MessageMemory>): void {
  const usage = asObject(message.usage);
  const input = asNumber(usage.input_tokens) ?? 0;
  const output = asNumber(usage.output_tokens) ?? 0;
  const cacheRead = asNumber(usage.cache_read_input_tokens) ?? 0;
  const cacheWrite = asNumber(usage.cache_creation_input_tokens) ?? 0;
  const key = `${asString(message.id)} ${input} ${cacheRead} ${cacheWrite}`;
  if (own.reply?.key !== key) {
    own.reply = { key, output };
    if (input + output + cacheRead + cacheWrite > 0) emit({ type: "usage", at, input, output, cacheRead, cacheWrite });
  } else if (output > own.reply.output) {
    emit({ type: "usage", at, input: 0, output: output - own.reply.output, cacheRead: 0, cacheWrite: 0 });
    own.reply.output = output;
  }
}

export function readAssistant(record: JsonObject, at: Place, reading: Reading<MessageMemory>): void {
  const message = asObject(record.message);
  // The host writes its own error notes as replies of this model.
  const synthetic = message.model === "<synthetic>" || record.isApiErrorMessage === true;
  if (!at.agent) {
    reading.own.awaitedBody = undefined;
    reading.own.fired = undefined;
    if (!synthetic) noteFacts(reading, at, { model: asString(message.model) });
  }
  readUsage(message, at, reading);
  for (const block of blocksOf(message.content)) {
    const text = asString(block.text);
    const id = asString(block.id);
    if (block.type === "text" && text?.trim()) {
      reading.emit(synthetic ? { type: "notice", at, source: "host", text } : { type: "prose", at, text });
    } else if (block.type === "tool_use" && id && reading.isNew(`call ${id}`, at.time)) {
      const tool = asString(block.name) ?? "";
      const input = asObject(block.input);
      openCall(reading, { at: { ...at, id }, tool, input, action: claudeAction(tool, input) });
      const { early } = reading.own;
      if (early?.at.id !== id) continue;
      reading.own.early = undefined;
      joinResult(early.block, early.record, early.at, reading);
    }
  }
}

/** Emits speech, and keeps count of turns and of the body that a command is about to bring. */
export function emitSpeech(speech: Speech | undefined, at: Place, reading: Reading<MessageMemory>): void {
  if (!speech) return;
  if (speech.type === "notice") reading.emit({ ...speech, at });
  else if (at.agent) reading.emit({ type: "notice", at, source: "delegation", text: speech.text });
  else {
    if (speech.via === "typed" || speech.via === "command") reading.state.turn += 1;
    reading.own.awaitedBody = speech.command ? { name: speech.command, byUser: true } : undefined;
    reading.emit({ ...speech, at: { ...at, turn: reading.state.turn } });
  }
}

type BeforeResult = (call: Call, record: JsonObject) => void;

function readResult(
  block: JsonObject,
  record: JsonObject,
  place: Place,
  reading: Reading<MessageMemory>,
  before?: BeforeResult,
): void {
  const at = { ...place, id: asString(block.tool_use_id) ?? place.id };
  if (!reading.isNew(`result ${at.id}`, at.time)) return;
  joinResult(block, record, at, reading, before);
}

/** Names the held result as one that has no call. */
export function giveUpOnEarlyResult(reading: Reading<MessageMemory>): void {
  const { early } = reading.own;
  reading.own.early = undefined;
  if (early) closeCall(reading, early.at, { outcome: early.block.is_error === true ? "failed" : "ok", output: "" });
}

function joinResult(
  block: JsonObject,
  record: JsonObject,
  at: Place,
  reading: Reading<MessageMemory>,
  before?: BeforeResult,
): void {
  const call = findOpenCall(reading, at.id);
  if (!call) {
    giveUpOnEarlyResult(reading);
    reading.own.early = { block, record, at };
    // Only a transcript is written out of order, and only by a line or two.
    if (!before) giveUpOnEarlyResult(reading);
    return;
  }
  before?.(call, record);
  const result = resultOf(block, record, call, reading.state.facts.hostVersion);
  closeCall(reading, at, result);
  if (result.outcome === "ok") noteSchedule(call, reading.own);
  for (const words of wordsInResult(call, result, record)) reading.emit({ ...words, at });
  if (call.action.type === "skill" && result.outcome === "ok" && !at.agent) {
    reading.own.awaitedBody = { name: call.action.name, byUser: false };
  }
}

/** `before` runs ahead of each result, for what happened while the call ran. */
export function readUser(record: JsonObject, at: Place, reading: Reading<MessageMemory>, before?: BeforeResult): void {
  const { content } = asObject(record.message);
  const results = blocksOf(content).filter((block) => block.type === "tool_result");
  for (const block of results) readResult(block, record, at, reading, before);
  if (results.length > 0) return;

  const speech = unlessScheduled(speechOf(content, record, "typed"), record, reading.own);
  if (speech?.type === "prompt" && !at.agent) noteBranchPoint(record, at, reading);
  const body = at.agent ? undefined : reading.own.awaitedBody;
  if (
    !body ||
    record.isMeta !== true ||
    speech?.type !== "notice" ||
    speech.source !== "host" ||
    /^<local-command|^Caveat:/.test(speech.text)
  ) {
    emitSpeech(speech, at, reading);
    return;
  }
  reading.own.awaitedBody = undefined;
  const { text } = speech;
  if (body.byUser) reading.emit({ type: "prompt", at, via: "skill", command: body.name, text });
  else reading.emit({ type: "notice", at, source: "skill", name: body.name, text });
}
