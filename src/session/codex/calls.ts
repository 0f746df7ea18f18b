// The calls of a rollout, their outputs, and the host's reports on them.
import { asArray, asNumber, asObject, asString, type JsonObject, parseJson, stringsIn } from "../../platform/json.ts";
import { endCall, type Result } from "../endings.ts";
import type { Call, Place } from "../events.ts";
import { closeCall, findOpenCall, openCall, type Reading } from "../reader.ts";
import { itemAction, itemInput, itemResult, unseenAgentGap } from "./items.ts";
import { readOutput } from "./outputs.ts";
import { holdProcess, readPoll, readProcessEnd, releaseBefore } from "./processes.ts";
import {
  beginScript,
  noteReported,
  readScriptOutput,
  SCRIPT_TOOL,
  type ScriptMemory,
  settleScript,
  waitsForScript,
} from "./scripts.ts";
import type { SpeakerMemory } from "./speaker.ts";
import { codexAction } from "./tools.ts";

export interface CallMemory extends SpeakerMemory, ScriptMemory {
  /** Open calls that the host reported as failed or refused, where their output may not say so. */
  reported: [id: string, outcome: Result["outcome"]][];
}

type CallReading = Reading<CallMemory>;

function begin(call: Call, reading: CallReading): void {
  releaseBefore(call.action, reading);
  openCall(reading, call);
}

export function readCall(payload: JsonObject, at: Place, reading: CallReading): void {
  if (!reading.isNew(`call ${at.id}`, at.time)) return;
  const namespace = asString(payload.namespace)?.replace(/_*$/, "__");
  const name = asString(payload.name) ?? asString(payload.type)?.replace(/_call$/, "") ?? "";
  const tool = namespace?.startsWith("mcp__") ? namespace + name : name;
  const args = typeof payload.arguments === "string" ? parseJson(payload.arguments) : payload.arguments;
  const input = typeof payload.input === "string" ? { input: payload.input } : asObject(args ?? payload.action);
  if (!waitsForScript(tool, input, reading.own)) settleScript(reading);
  const action =
    tool === SCRIPT_TOOL
      ? beginScript(asString(input.input) ?? "", at, reading)
      : codexAction(tool, input, reading.own.dialect);
  begin({ at, tool, input, action }, reading);
  if (payload.type === "web_search_call") closeCall(reading, at, itemResult(payload));
}

function emitAnswers(call: Call, output: string, at: Place, { emit }: CallReading): void {
  const answers = asObject(asObject(parseJson(output)).answers);
  for (const { id, question } of asArray(call.input.questions).map(asObject)) {
    const text = stringsIn(answers[asString(id) ?? ""]).join(", ");
    if (text) emit({ type: "prompt", at, via: "answer", question: asString(question), text });
  }
}

export function readCallOutput(payload: JsonObject, at: Place, reading: CallReading): void {
  if (!reading.isNew(`result ${at.id}`, at.time)) return;
  const { own, emit } = reading;
  const call = findOpenCall(reading, at.id);
  const output = readOutput(payload.output, call);
  const reported = own.reported.find(([id]) => id === at.id)?.[1];
  own.reported = own.reported.filter(([id]) => id !== at.id);
  if (call?.action.type === "shell" && output.process && !reported) {
    holdProcess(output.process, at, output.result.output, reading);
    return;
  }
  const polled =
    call?.tool === "write_stdin"
      ? String(asNumber(call.input.session_id) ?? asString(call.input.session_id))
      : undefined;
  const result = polled ? readPoll(polled, output, at, reading) : output.result;
  if (reported === "denied" || (reported && result.outcome === "ok")) result.outcome = reported;
  if (call?.action.type === "delegate" && result.outcome === "ok") emit(unseenAgentGap(call.at));
  if (call && (own.script?.at.id === at.id || waitsForScript(call.tool, call.input, own)))
    readScriptOutput(output, at, reading);
  endCall(reading, at, result);
  if (call?.action.type === "question") emitAnswers(call, result.output, at, reading);
}

/** The host's report on finished work. For what a script ran, it is the only record. */
export function readReport(item: JsonObject, at: Place, reading: CallReading): void {
  const { own } = reading;
  if (item.source === "user_shell" || readProcessEnd(item, at, reading)) return;
  const result = itemResult(item);
  if (findOpenCall(reading, at.id)) {
    if (result.outcome !== "ok") own.reported.push([at.id, result.outcome]);
    return;
  }
  const action = own.usesScripts ? itemAction(item) : undefined;
  if (!action || action.type === "search" || !reading.isNew(`call ${at.id}`, at.time)) return;
  noteReported(action, reading);
  begin({ at, tool: asString(item.type) ?? "", input: itemInput(item), action }, reading);
  closeCall(reading, at, result);
}
