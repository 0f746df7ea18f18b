import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import { MAX_SUBAGENT_FILES } from "../../platform/limits.ts";
import { memoized, memoizedWeakly } from "../../platform/memoized.ts";
import type { Call, Place } from "../events.ts";
import { noteFacts, type Reader, type Reading } from "../reader.ts";
import { readAttachment } from "./attachments.ts";
import { availableInAttachment } from "./available.ts";
import { followBranch } from "./branches.ts";
import { tagged, textOf } from "./content.ts";
import { emitSpeech, giveUpOnEarlyResult, type MessageMemory, readAssistant, readUser } from "./messages.ts";
import { detailsOf } from "./results.ts";
import { unlessScheduled } from "./schedule.ts";
import { isUnusedRecord } from "./skips.ts";
import { slashCommand, speechOf } from "./speaker.ts";
import { findSubagentFile, isWorker, listSubagentFiles, type SubagentFile } from "./subagent-files.ts";

interface Memory extends MessageMemory {
  /** Whether a sub-agent's records have appeared in this file since the last delegation ended. */
  inlineAgent: boolean;
  /** Messages typed mid-turn. Older hosts record their delivery only as a removal from this queue. */
  queue: string[];
  delivered: string[];
  /** Sub-agent files being read now, which must not include themselves. */
  including: string[];
}

type TranscriptReading = Reading<Memory>;
type Source = Partial<SubagentFile>;

const MAX_QUEUE = 20;

/** A sub-agent has hundreds of progress records. */
const hasOwnFile = memoizedWeakly(({ path }: TranscriptReading) =>
  memoized((id: string) => findSubagentFile(path, id) !== undefined),
);

function includeSubagent(file: SubagentFile | undefined, reading: TranscriptReading): boolean {
  const { including } = reading.own;
  if (!file || including.includes(file.id) || !isWorker(file)) return file !== undefined;
  including.push(file.id);
  const found = reading.include(file.path, (record, line) => readRecord(record, line, reading, file));
  including.pop();
  return found;
}

/** A sub-agent's work happened while its call ran; a background one's is read when it reports back. */
function readDelegatedWork(call: Call, record: JsonObject, reading: TranscriptReading): void {
  if (call.action.type !== "delegate" && call.action.type !== "skill") return;
  const details = detailsOf(record);
  const file = findSubagentFile(reading.path, asString(details.agentId) ?? "");
  const seen = details.status === "async_launched" ? file !== undefined : includeSubagent(file, reading);
  const ran = typeof record.toolUseResult !== "string";
  if (call.action.type === "delegate" && ran && !seen && !reading.own.inlineAgent) {
    const detail = `the transcript of the ${call.action.agentType} sub-agent is missing`;
    reading.emit({ type: "gap", at: call.at, kind: "missing-subagent", detail });
  }
  reading.own.inlineAgent = false;
}

function readQueue(record: JsonObject, at: Place, reading: TranscriptReading): void {
  const { own } = reading;
  if (record.operation === "enqueue") own.queue = [...own.queue, textOf(record.content)].slice(-MAX_QUEUE);
  else if (record.operation === "popAll") own.queue = [];
  else {
    const text = own.queue.shift();
    const speech =
      record.operation === "remove" && text && !text.startsWith("/") ? speechOf(text, {}, "queued") : undefined;
    if (speech?.type !== "prompt" || !reading.isNew(`queued ${at.time} ${text}`, at.time)) return;
    own.delivered = [...own.delivered, (text ?? "").trim()].slice(-MAX_QUEUE);
    emitSpeech(unlessScheduled(speech, {}, own), at, reading);
  }
}

/** Newer hosts also attach the message that left the queue. */
function repeatsDelivered(attachment: JsonObject, { own }: TranscriptReading): boolean {
  if (attachment.type !== "queued_command") return false;
  const text = textOf(attachment.prompt).trim();
  const index = own.delivered.indexOf(text);
  if (index !== -1) own.delivered.splice(index, 1);
  else own.queue = own.queue.map((queued) => (queued.trim() === text ? "" : queued));
  return index !== -1;
}

/** A scheduled prompt that fires mid-turn is attached like one that was typed. */
function readScheduled(attachment: JsonObject, at: Place, reading: TranscriptReading): boolean {
  if (attachment.type !== "queued_command") return false;
  const speech = unlessScheduled(speechOf(attachment.prompt, attachment, "queued"), attachment, reading.own);
  if (speech?.type !== "notice" || speech.source !== "schedule") return false;
  emitSpeech(speech, at, reading);
  return true;
}

function readNotifiedWork(content: unknown, reading: TranscriptReading): void {
  if (typeof content !== "string" || !content.startsWith("<task-notification>")) return;
  includeSubagent(findSubagentFile(reading.path, tagged(content, "task-id") ?? ""), reading);
}

function readRecord(record: JsonObject, line: number, reading: TranscriptReading, source: Source = {}): void {
  const [uuid, time] = [asString(record.uuid), asString(record.timestamp)];
  if (uuid && !reading.isNew(uuid, time)) return;
  const agent = source.id ?? (record.isSidechain === true ? (asString(record.agentId) ?? "inline") : undefined);
  const at: Place = { line, file: source.path, id: uuid ?? `line-${line}`, turn: reading.state.turn, time, agent };
  if (agent && !source.path) reading.own.inlineAgent = true;
  if (!agent || !reading.state.facts.cwd) {
    noteFacts(reading, at, {
      sessionId: asString(record.sessionId),
      cwd: asString(record.cwd),
      branch: asString(record.gitBranch),
      permissionMode: asString(record.permissionMode),
      hostVersion: asString(record.version),
      entrypoint: asString(record.entrypoint),
    });
  }
  switch (record.type) {
    case "assistant":
      readAssistant(record, at, reading);
      break;
    case "user":
      readNotifiedWork(asObject(record.message).content, reading);
      readUser(record, at, reading, (call) => readDelegatedWork(call, record, reading));
      break;
    case "attachment": {
      const attachment = asObject(record.attachment);
      readNotifiedWork(attachment.prompt, reading);
      for (const event of availableInAttachment(attachment, at)) reading.emit(event);
      if (!repeatsDelivered(attachment, reading) && !readScheduled(attachment, at, reading))
        readAttachment(attachment, at, reading);
      break;
    }
    case "queue-operation":
      readQueue(record, at, reading);
      break;
    case "system":
      if (record.subtype === "compact_boundary" && !agent) reading.emit({ type: "compaction", at });
      if (record.subtype === "scheduled_task_fire") reading.own.fired = true;
      if (record.subtype === "local_command") emitSpeech(slashCommand(textOf(record.content)), at, reading);
      break;
    case "progress": {
      const data = asObject(record.data);
      const inner = asObject(data.message);
      if (data.type !== "agent_progress" || inner.type === "progress") break;
      const id = asString(data.agentId) ?? "inline";
      // Progress records show only a part of what the sub-agent's own file holds.
      if (!hasOwnFile(reading)(id)) readRecord({ ...inner, isSidechain: true }, line, reading, { ...source, id });
      break;
    }
  }
  if (!agent && at.turn === reading.state.turn) followBranch(record, at, reading.own);
}

export const claudeTranscript: Reader<Memory> = {
  format: "claude-transcript",
  detects: (records) =>
    records.some(
      (record) =>
        "parentUuid" in record ||
        "sessionId" in record ||
        ["summary", "file-history-snapshot", "attachment"].includes(asString(record.type) ?? "") ||
        ((record.type === "user" || record.type === "assistant") && "message" in record && !("session_id" in record)),
    ),
  owns: (record) => "parentUuid" in record,
  skips: isUnusedRecord,
  start: () => ({ inlineAgent: false, queue: [], delivered: [], including: [] }),
  read: (record, line, reading) => readRecord(record, line, reading),
  finish(reading): void {
    giveUpOnEarlyResult(reading);
    const files = listSubagentFiles(reading.path);
    for (const file of files.slice(0, MAX_SUBAGENT_FILES)) includeSubagent(file, reading);
    for (const { path, id } of files.slice(MAX_SUBAGENT_FILES)) {
      const at = { line: 1, file: path, id, turn: reading.state.turn };
      reading.emit({ type: "gap", at, kind: "past-limit", detail: `there are over ${MAX_SUBAGENT_FILES} sub-agents` });
    }
  },
};
