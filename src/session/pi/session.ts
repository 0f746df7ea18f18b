// The files that Pi keeps under ~/.pi/agent/sessions. Entries are read in the order that they happened, on every branch.
import { asObject, asString } from "../../platform/json.ts";
import type { Reader } from "../reader.ts";
import { emitPiEnding, type PiMemory, readPiHeader, readPiMessage } from "./messages.ts";

export const piSession: Reader<PiMemory> = {
  format: "pi-session",
  detects: (records) =>
    records.some(
      (record) =>
        (record.type === "session" && "id" in record) ||
        (record.type === "message" && "role" in asObject(record.message)),
    ),
  start: () => ({ ended: [] }),
  read(record, line, reading): void {
    const at = {
      line,
      id: asString(record.id) ?? `line-${line}`,
      turn: reading.state.turn,
      time: asString(record.timestamp),
    };
    if (record.type === "session") readPiHeader(record, at, reading);
    if (record.type === "message") readPiMessage(asObject(record.message), at, reading);
    if (record.type === "custom_message") readPiMessage({ ...record, role: "custom" }, at, reading);
    if (record.type === "compaction") reading.emit({ type: "compaction", at });
    if (record.type === "compaction" || record.type === "branch_summary") {
      reading.emit({ type: "notice", at, source: "summary", text: asString(record.summary) ?? "" });
    }
  },
  finish(reading): void {
    const { reply } = reading.own;
    if (reply && reply.stop !== "toolUse") emitPiEnding(reading, reply.at);
  },
};
