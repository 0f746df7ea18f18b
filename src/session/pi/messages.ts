// The messages that Pi's session files and its JSON mode share.
import { asNumber, asObject, asString, type JsonObject } from "../../platform/json.ts";
import { blocksOf, textOf } from "../claude/content.ts";
import { endCall } from "../endings.ts";
import type { NoticeEvent, Place } from "../events.ts";
import { closeCall, findOpenCall, noteFacts, openCall, type Reading } from "../reader.ts";
import { readPiInstructions } from "./instructions.ts";
import { nestedCallsOf } from "./nested.ts";
import { piAction, piResult } from "./tools.ts";

export interface PiMemory {
  /** The last reply. Pi retries after an error, so only the end shows whether that failed the run. */
  reply?: { at: Place; stop: string; text: string };
  /** The calls that ended since that reply: JSON mode gives each result twice. */
  ended: string[];
  costUsd?: number;
}

type PiReading = Reading<PiMemory>;

const NOTICES = new Map<unknown, NoticeEvent["source"]>([
  ["bashExecution", "user-shell"],
  ["custom", "hook"],
  ["hookMessage", "hook"],
  ["branchSummary", "summary"],
  ["compactionSummary", "summary"],
]);

export function beginPiCall(at: Place, tool: string, input: JsonObject, reading: PiReading): void {
  if (findOpenCall(reading, at.id)) return;
  reading.own.ended = reading.own.ended.filter((id) => id !== at.id);
  openCall(reading, { at, tool, input, action: piAction(tool, input) });
}

function readNestedCalls(nested: JsonObject, at: Place, reading: PiReading): void {
  const { calls, complete } = nestedCallsOf(nested, at);
  for (const [call, result] of calls) {
    // JSON mode has shown them already, as they ran.
    if (reading.own.ended.includes(call.at.id)) continue;
    if (!findOpenCall(reading, call.at.id)) openCall(reading, call);
    closeCall(reading, call.at, result);
  }
  const detail = `not every call that ${at.id} made is recorded`;
  if (!complete) reading.emit({ type: "gap", at, kind: "unclear-result", detail });
}

/** `marks` holds the call's id, the tool's name and the error flag. */
export function endPiCall(marks: JsonObject, result: JsonObject, place: Place, reading: PiReading): void {
  const at = { ...place, id: asString(marks.toolCallId) ?? place.id };
  if (marks.nestedCalls) readNestedCalls(asObject(marks.nestedCalls), at, reading);
  if (reading.own.ended.includes(at.id)) return;
  reading.own.ended = [...reading.own.ended.slice(-200), at.id];
  const call = findOpenCall(reading, at.id);
  if (typeof marks.isError !== "boolean") {
    const detail = `the result of ${at.id} has no isError flag, so it may have failed`;
    reading.emit({ type: "gap", at, kind: "unclear-result", detail });
  }
  const ending = piResult(result, marks.isError, call);
  if (call?.action.type === "delegate" && ending.outcome === "ok") {
    const detail = `the work of the ${call.action.agentType} sub-agent is not recorded`;
    reading.emit({ type: "gap", at: call.at, kind: "missing-subagent", detail });
  }
  endCall(reading, at, ending, asString(marks.toolName));
}

function readUsage(usage: JsonObject, at: Place, { own, emit }: PiReading): void {
  const count = (name: string): number => asNumber(usage[name]) ?? 0;
  const tokens = {
    input: count("input"),
    output: count("output"),
    cacheRead: count("cacheRead"),
    cacheWrite: count("cacheWrite"),
  };
  if (Object.values(tokens).some(Boolean)) emit({ type: "usage", at, ...tokens });
  const cost = asNumber(asObject(usage.cost).total);
  if (cost !== undefined) own.costUsd = (own.costUsd ?? 0) + cost;
}

function readReply(message: JsonObject, at: Place, reading: PiReading): void {
  const { own, emit } = reading;
  if (own.reply?.stop === "error") emit({ type: "run", at: own.reply.at, status: "warning", message: own.reply.text });
  const stop = asString(message.stopReason) ?? "stop";
  const broke = stop === "error" || stop === "aborted";
  own.reply = { at, stop, text: broke ? (asString(message.errorMessage) ?? stop) : textOf(message.content) };
  noteFacts(reading, at, { model: asString(message.model) });
  readUsage(asObject(message.usage), at, reading);
  for (const block of blocksOf(message.content)) {
    const [text, id] = [asString(block.text), asString(block.id)];
    if (block.type === "text" && text?.trim()) emit({ type: "prose", at, text });
    if (block.type === "toolCall" && id) {
      beginPiCall({ ...at, id }, asString(block.name) ?? "", asObject(block.arguments), reading);
    }
  }
  if (stop === "aborted") emit({ type: "notice", at, source: "interrupt", text: own.reply.text });
}

function readPrompt(content: unknown, place: Place, { own, state, emit }: PiReading): void {
  // Files named with @ are pasted ahead of the words.
  const whole = textOf(content);
  const pasted = whole.startsWith("<file name=") ? whole.lastIndexOf("</file>") : -1;
  const text = (pasted === -1 ? whole : whole.slice(pasted + "</file>".length)).trim() || whole;
  const midTurn = own.reply?.stop === "toolUse";
  if (!midTurn) state.turn += 1;
  const at = { ...place, turn: state.turn };
  const command = /^<skill name="([^"]+)"/.exec(text)?.[1];
  const bodyEnd = text.lastIndexOf("</skill>");
  if (command && bodyEnd !== -1) {
    emit({ type: "prompt", at, via: "command", command, text: text.slice(bodyEnd + "</skill>".length).trim() });
    emit({ type: "prompt", at, via: "skill", command, text: text.slice(text.indexOf("\n") + 1, bodyEnd).trim() });
    return;
  }
  const hasImage = blocksOf(content).some((block) => block.type === "image");
  emit({ type: "prompt", at, via: midTurn ? "queued" : "typed", text, ...(hasImage && { hasImage }) });
}

export function readPiMessage(message: JsonObject, at: Place, reading: PiReading): void {
  const source = NOTICES.get(message.role);
  if (source) {
    const text = asString(message.command ?? message.summary) ?? textOf(message.content);
    reading.emit({ type: "notice", at, source, text });
  } else if (message.role === "assistant") readReply(message, at, reading);
  else if (message.role === "toolResult") endPiCall(message, message, at, reading);
  else if (message.role === "user") readPrompt(message.content, at, reading);
  else if (message.role === "system") readPiInstructions(message, at, reading);
}

export function readPiHeader(header: JsonObject, at: Place, reading: PiReading): void {
  noteFacts(reading, at, { sessionId: asString(header.id), cwd: asString(header.cwd) });
}

/** Pi's exit status hides a provider's error; the last reply shows it. */
export function emitPiEnding({ own, emit }: PiReading, at: Place): void {
  const failed = own.reply?.stop === "error" || own.reply?.stop === "aborted";
  emit({
    type: "run",
    at,
    status: failed ? "failed" : "completed",
    message: own.reply?.text ?? "",
    costUsd: own.costUsd,
  });
}
