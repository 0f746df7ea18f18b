// `pi --mode json`. A message repeats in several events; only `message_end` counts.
import { asNumber, asObject, asString } from "../../platform/json.ts";
import { emitCutStream } from "../endings.ts";
import type { Reader } from "../reader.ts";
import { beginPiCall, emitPiEnding, endPiCall, type PiMemory, readPiHeader, readPiMessage } from "./messages.ts";

interface Memory extends PiMemory {
  lastLine: number;
  settled: boolean;
}

const EVENT = /^(?:agent_(?:start|end)|turn_(?:start|end)|message_end|tool_execution_(?:start|end))$/;
const UPDATE = /^\{"type":"(?:message|tool_execution)_update"/;
const CLOSING_BRACE = 0x7d;

function timeOf(milliseconds: unknown): string | undefined {
  return new Date(asNumber(milliseconds) ?? Number.NaN).toJSON() ?? undefined;
}

export const piJson: Reader<Memory> = {
  format: "pi-json",
  detects: (records) => records.some((record) => EVENT.test(asString(record.type) ?? "")),
  skips: (bytes, start, end) =>
    bytes[end - 1] === CLOSING_BRACE && UPDATE.test(bytes.toString("latin1", start, Math.min(end, start + 40))),
  start: () => ({ ended: [], lastLine: 1, settled: false }),
  read(record, line, reading): void {
    const { own } = reading;
    const message = asObject(record.message);
    const at = { line, id: `line-${line}`, turn: reading.state.turn, time: timeOf(message.timestamp) };
    own.lastLine = line;
    switch (record.type) {
      case "session":
        readPiHeader(record, at, reading);
        break;
      case "agent_start":
      case "agent_end":
      case "agent_settled":
        own.settled = record.type !== "agent_start";
        break;
      case "message_end":
        readPiMessage(message, at, reading);
        break;
      case "tool_execution_start": {
        const id = asString(record.toolCallId) ?? at.id;
        beginPiCall({ ...at, id }, asString(record.toolName) ?? "", asObject(record.args), reading);
        break;
      }
      case "tool_execution_end":
        endPiCall(record, asObject(record.result), at, reading);
        break;
      case "compaction_end":
      case "auto_compaction_end":
        if (record.result) reading.emit({ type: "compaction", at });
        break;
    }
  },
  finish(reading): void {
    const { reply, settled, lastLine } = reading.own;
    if (!settled && reply?.stop !== "error") emitCutStream(reading, lastLine);
    else emitPiEnding(reading, reply?.at ?? { line: lastLine, id: `line-${lastLine}`, turn: reading.state.turn });
  },
};
