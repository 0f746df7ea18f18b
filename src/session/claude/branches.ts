// A rewind leaves no record of its own: the next prompt names an earlier record as its parent.
import { asString, type JsonObject } from "../../platform/json.ts";
import type { Place } from "../events.ts";
import { type HistoryMemory, markPoint, rewindTo, turnOfPoint } from "../history.ts";
import type { Reading } from "../reader.ts";

export interface BranchMemory extends HistoryMemory {
  lastReply?: [id: string, turn: number];
  /** The last of the host's own records that hang from an earlier point, and may lead up to a prompt. */
  offshoot?: [id: string, turn: number];
}

const ROOT = "root";

function parentOf(record: JsonObject, own: BranchMemory): { parent: string; turn: number | undefined } {
  const parent = asString(record.parentUuid) ?? ROOT;
  return { parent, turn: own.offshoot?.[0] === parent ? own.offshoot[1] : turnOfPoint(own, parent) };
}

/** For each record of the main agent that began no turn. */
export function followBranch(record: JsonObject, { id, turn }: Place, own: BranchMemory): void {
  if (typeof record.parentUuid !== "string") return;
  own.linked = true;
  if (record.type === "assistant") {
    own.lastReply = [id, turn];
    own.offshoot = undefined;
    return;
  }
  const from = parentOf(record, own).turn;
  if (from !== undefined) own.offshoot = [id, from];
}

/** For a record that is about to begin a turn. */
export function noteBranchPoint(record: JsonObject, at: Place, reading: Reading<BranchMemory>): void {
  const { own, state } = reading;
  if (!("parentUuid" in record)) return;
  const { parent, turn = state.turn } = parentOf(record, own);
  if (turn < state.turn && (own.linked || parent !== ROOT)) rewindTo(turn, at, reading);
  markPoint(own, parent, turn);
  if (own.lastReply) markPoint(own, ...own.lastReply);
  own.offshoot = undefined;
}
