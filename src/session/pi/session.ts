// The files that Pi keeps under ~/.pi/agent/sessions. Entries are read in the order that they happened, on every branch.
import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Place } from "../events.ts";
import { type HistoryMemory, markPoint, rewindTo, turnOfPoint } from "../history.ts";
import type { Reader, Reading } from "../reader.ts";
import { emitPiEnding, type PiMemory, readPiHeader, readPiMessage } from "./messages.ts";

interface Memory extends PiMemory, HistoryMemory {
  lastEntry?: string;
}

/** Each entry names the one before it, unless the user has moved to another place in the tree. */
function followTree({ parentId }: JsonObject, at: Place, reading: Reading<Memory>): void {
  const { own } = reading;
  own.linked ||= typeof parentId === "string";
  if (own.linked && own.lastEntry && parentId !== own.lastEntry) {
    rewindTo(typeof parentId === "string" ? turnOfPoint(own, parentId) : 0, at, reading);
    own.reply = undefined;
  }
  own.lastEntry = at.id;
}

export const piSession: Reader<Memory> = {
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
    const inTree = "parentId" in record;
    if (inTree && !reading.isNew(`entry ${at.id} ${at.time}`, at.time)) return;
    if (inTree) followTree(record, at, reading);
    if (record.type === "session") readPiHeader(record, at, reading);
    if (record.type === "message") readPiMessage(asObject(record.message), at, reading);
    if (record.type === "custom_message") readPiMessage({ ...record, role: "custom" }, at, reading);
    if (record.type === "compaction") reading.emit({ type: "compaction", at });
    if (record.type === "compaction" || record.type === "branch_summary") {
      reading.emit({ type: "notice", at, source: "summary", text: asString(record.summary) ?? "" });
    }
    if (inTree) markPoint(reading.own, at.id, reading.state.turn);
  },
  finish(reading): void {
    const { reply } = reading.own;
    if (reply && reply.stop !== "toolUse") emitPiEnding(reading, reply.at);
  },
};
