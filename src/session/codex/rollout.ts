// The files that Codex keeps under ~/.codex/sessions. Most content stands twice: as a response item and as an event.
import { asNumber, asObject, asString, isObject, type JsonObject } from "../../platform/json.ts";
import { textOf } from "../claude/content.ts";
import type { Place } from "../events.ts";
import { type HistoryMemory, rewindBy } from "../history.ts";
import { noteFacts, type Reader, type Reading } from "../reader.ts";
import { type CallMemory, readCall, readCallOutput, readReport } from "./calls.ts";
import { usageEvent } from "./items.ts";
import { releaseProcesses } from "./processes.ts";
import { settleScript } from "./scripts.ts";
import { readUserMessage } from "./speaker.ts";

interface Memory extends CallMemory, HistoryMemory {
  /** The session's tokens when they were last counted: the same count is often sent again. */
  tokens?: number;
}

const RECORD_TYPES = new Set<unknown>(["session_meta", "response_item", "event_msg", "turn_context"]);

/** Older events that report what items now do. */
const REPORTS = new Map<unknown, string>([
  ["exec_command_end", "CommandExecution"],
  ["patch_apply_end", "FileChange"],
]);

/** Ends what is still running with what is known of it. */
function releaseWork(reading: Reading<Memory>): void {
  settleScript(reading);
  releaseProcesses(reading);
}

function readMessage(message: JsonObject, at: Place, reading: Reading<Memory>): void {
  const text = textOf(message.content);
  if (typeof message.id === "string" && !reading.isNew(`message ${message.id} ${text}`, at.time)) return;
  if (message.role === "user") {
    releaseWork(reading);
    readUserMessage(message, at, reading);
  } else if (message.role === "assistant" && text.trim()) {
    if (message.phase === "final_answer") releaseWork(reading);
    reading.emit({ type: "prose", at, text });
  }
}

function readEvent(event: JsonObject, at: Place, reading: Reading<Memory>): void {
  const { own, emit } = reading;
  const report = REPORTS.get(event.type);
  if (report) readReport({ ...event, type: report }, at, reading);
  switch (event.type) {
    case "item_completed": {
      const item = asObject(event.item);
      readReport(item, { ...at, id: asString(item.id) ?? at.id }, reading);
      break;
    }
    case "mcp_tool_call_end": {
      const { Ok, Err } = asObject(event.result);
      readReport(
        { ...asObject(event.invocation), type: "McpToolCall", result: Ok, error: Err && { message: Err } },
        at,
        reading,
      );
      break;
    }
    case "token_count": {
      const info = asObject(event.info);
      const tokens = asNumber(asObject(info.total_token_usage).total_tokens);
      if (tokens !== undefined && tokens !== own.tokens) emit(usageEvent(asObject(info.last_token_usage), at));
      own.tokens = tokens ?? own.tokens;
      break;
    }
    case "thread_rolled_back":
      releaseWork(reading);
      rewindBy(asNumber(event.num_turns) ?? 1, at, reading);
      break;
    case "error":
    case "stream_error":
      emit({ type: "run", at, status: "warning", message: asString(event.message) ?? "" });
      break;
    case "turn_aborted":
    case "task_complete": {
      releaseWork(reading);
      const aborted =
        event.type === "turn_aborted" ? `the turn was aborted: ${asString(event.reason) ?? ""}` : undefined;
      const error = aborted ?? asString(asObject(event.error).message);
      emit({
        type: "run",
        at,
        status: error ? "failed" : "completed",
        message: error ?? asString(event.last_agent_message) ?? "",
      });
      break;
    }
  }
}

function read(record: JsonObject, line: number, reading: Reading<Memory>): void {
  const payload = asObject(record.payload);
  const id = asString(payload.call_id) ?? asString(payload.id) ?? `line-${line}`;
  const at: Place = { line, id, turn: reading.state.turn, time: asString(record.timestamp) };
  const type = asString(payload.type) ?? "";
  switch (record.type) {
    case "session_meta":
      // A fork repeats its parent's header after its own.
      if (reading.state.facts.sessionId) break;
      reading.own.delegated = "subagent" in asObject(payload.source);
      // Its branch is left out: no later record says when that changed.
      noteFacts(reading, at, {
        sessionId: asString(payload.id),
        cwd: asString(payload.cwd),
        hostVersion: asString(payload.cli_version),
        entrypoint: asString(payload.source),
      });
      break;
    case "turn_context":
      noteFacts(reading, at, { cwd: asString(payload.cwd), model: asString(payload.model) });
      break;
    case "compacted":
      reading.emit({ type: "compaction", at });
      break;
    case "event_msg":
      readEvent(payload, at, reading);
      break;
    case "response_item":
      if (type === "message") readMessage(payload, at, reading);
      else if (/^(?:function|custom_tool|local_shell|web_search)_call$/.test(type)) readCall(payload, at, reading);
      else if (type.endsWith("_call_output")) readCallOutput(payload, at, reading);
      break;
  }
}

export const codexRollout: Reader<Memory> = {
  format: "codex-rollout",
  detects: (records) => records.some((record) => RECORD_TYPES.has(record.type) && isObject(record.payload)),
  owns: ({ type, payload }) => type === "session_meta" && isObject(payload),
  start: () => ({ dialect: "bash", processes: [], reported: [] }),
  read,
  finish: releaseWork,
};
