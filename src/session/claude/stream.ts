// `claude -p --output-format stream-json`, and the same records as the one array that the GitHub action saves.
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../platform/json.ts";
import { pathWithin, resolvePortable } from "../../platform/portable-path.ts";
import { folderAfter, programsOf } from "../../shell/parse.ts";
import { isKnown } from "../../shell/program.ts";
import { emitCutStream, emitOrphanFailure } from "../endings.ts";
import type { Call, Place, ResultEvent, SessionEvent } from "../events.ts";
import { linesDownTo } from "../json-array.ts";
import { noteFacts, type Reader, type Reading } from "../reader.ts";
import { availableInInit } from "./available.ts";
import { blocksOf, textOf } from "./content.ts";
import { type MessageMemory, readAssistant, readUser } from "./messages.ts";
import { announceDenial, type DenialMemory, settleDenials, signalledOutcome } from "./stream-denials.ts";

interface Memory extends MessageMemory, DenialMemory {
  /** The last line of a run that has had no result yet. */
  unendedAt?: number;
  /** The folder that the run began in. */
  root?: string;
  /** Calls whose sub-agent has shown no record so far. */
  silent: Place[];
}

type StreamReading = Reading<Memory>;

function mainText({ action, at }: Call): string {
  if (action.type === "shell") return action.command;
  if (action.type === "read") return action.path;
  return (action.type === "change" && action.changes[0]?.path) || at.id;
}

/** The shell keeps its folder between calls while it stays in the project, and no record of a stream says so. */
function followFolder({ call, at, outcome }: ResultEvent, reading: StreamReading): void {
  const { action } = call;
  const { root } = reading.own;
  if (!root || at.agent || outcome !== "ok" || action.type !== "shell" || action.background) return;
  const folders = programsOf(`${action.command}\npwd`, action.dialect).at(-1)?.folders ?? [];
  if (folders.length === 0) return;
  const folder = folderAfter(resolvePortable(reading.state.facts.cwd ?? root, "."), folders);
  const stays = isKnown(folder) && pathWithin(resolvePortable(root, "."), folder);
  noteFacts(reading, at, { cwd: stays ? folder : root });
}

function emitSilent(at: Place, reading: StreamReading): void {
  reading.emit({
    type: "gap",
    at,
    kind: "missing-subagent",
    detail: "the stream holds no record of a sub-agent's work",
  });
}

function emitResult(result: ResultEvent, reading: StreamReading): void {
  const { own } = reading;
  const silent = own.silent.find(({ id }) => id === result.at.id);
  if (silent && !result.partial) {
    own.silent = own.silent.filter((place) => place !== silent);
    if (result.outcome === "ok") emitSilent(silent, reading);
  }
  reading.emit({ ...result, outcome: signalledOutcome(result, reading) });
  followFolder(result, reading);
}

/** Adds what only a stream knows to the events that it shares with a transcript. */
function emitRefined(event: SessionEvent, record: JsonObject, reading: StreamReading): void {
  if (event.type === "result") {
    emitResult(event, reading);
    return;
  }
  if (event.type === "call") {
    event.at.line += linesDownTo(record, mainText(event.call), event.at.id);
    if (event.call.action.type === "delegate") reading.own.silent.push(event.at);
  }
  if (event.type === "prose") event.at = { ...event.at, line: event.at.line + linesDownTo(record, event.text) };
  reading.emit(event);
  if (event.type !== "gap" || event.kind !== "orphan-result") return;
  const block = blocksOf(asObject(record.message).content).find((one) => one.tool_use_id === event.at.id);
  if (block?.is_error !== true) return;
  const refined = { ...reading, emit: (next: SessionEvent): void => emitRefined(next, record, reading) };
  emitOrphanFailure(refined, event.at, { outcome: "failed", output: textOf(block.content) });
}

function readSystem(record: JsonObject, at: Place, reading: StreamReading): void {
  if (record.subtype === "permission_denied") announceDenial(record, at, reading);
  if (at.agent) return;
  if (record.subtype === "compact_boundary") reading.emit({ type: "compaction", at });
  if (record.subtype === "api_retry") {
    const message = `a model request was retried: ${asString(record.error) ?? "no cause is given"}`;
    reading.emit({ type: "run", at, status: "warning", message });
  }
  if (record.subtype !== "init") return;
  reading.own.unendedAt = at.line;
  reading.own.root = asString(record.cwd);
  noteFacts(reading, at, {
    cwd: reading.own.root,
    model: asString(record.model),
    permissionMode: asString(record.permissionMode),
    hostVersion: asString(record.claude_code_version),
    entrypoint: "sdk-cli",
  });
  for (const event of availableInInit(record, at)) reading.emit(event);
}

function readEnd(record: JsonObject, at: Place, reading: StreamReading): void {
  for (const denial of asArray(record.permission_denials)) announceDenial(asObject(denial), at, reading);
  settleDenials(reading);
  reading.own.unendedAt = undefined;
  const subtype = asString(record.subtype) ?? "";
  const failed = record.is_error === true || subtype.startsWith("error");
  const errors = asArray(record.errors).flatMap((error) => asString(error) ?? []);
  const message = asString(record.result) || errors.join("; ") || (failed ? subtype || "no cause is given" : "");
  const costUsd = asNumber(record.total_cost_usd);
  reading.emit({ type: "run", at, status: failed ? "failed" : "completed", message, costUsd });
}

function read(record: JsonObject, line: number, reading: StreamReading): void {
  const { own, state } = reading;
  const [uuid, time, agent] = [record.uuid, record.timestamp, record.parent_tool_use_id].map(asString);
  const at: Place = { line, id: uuid ?? `line-${line}`, turn: state.turn, time, agent };
  if (!agent) noteFacts(reading, at, { sessionId: asString(record.session_id) });
  else own.silent = own.silent.filter(({ id }) => id !== agent);
  if (record.type === "system") readSystem(record, at, reading);
  if (record.type === "result" && !agent) readEnd(record, at, reading);
  if (record.type !== "assistant" && record.type !== "user") return;
  if (uuid && !reading.isNew(uuid, time)) return;
  if (!agent || own.unendedAt) own.unendedAt = line;
  const refined = { ...reading, emit: (event: SessionEvent): void => emitRefined(event, record, reading) };
  if (record.type === "assistant") readAssistant(record, at, refined);
  else readUser(record.isSynthetic === true ? { ...record, isMeta: true } : record, at, refined);
}

function isStreamRecord(record: JsonObject): boolean {
  if (record.type === "result") return "subtype" in record || "result" in record || "is_error" in record;
  if (record.type === "system" && record.subtype === "init") return true;
  const isMessage = record.type === "system" || record.type === "assistant" || record.type === "user";
  return isMessage && ("session_id" in record || "parent_tool_use_id" in record);
}

export const claudeStream: Reader<Memory> = {
  format: "claude-stream-json",
  detects: (records) => records.some(isStreamRecord) && !records.some((record) => "parentUuid" in record),
  start: () => ({ announced: [], silent: [] }),
  read,
  finish(reading): void {
    settleDenials(reading);
    for (const at of reading.own.silent) emitSilent(at, reading);
    if (reading.own.unendedAt) emitCutStream(reading, reading.own.unendedAt);
  },
};
