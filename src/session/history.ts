// History is a tree: the user can go back to an earlier point and take another way from there.
import { hashNumber } from "../platform/hash.ts";
import type { Place } from "./events.ts";
import type { Reading } from "./reader.ts";

export interface HistoryMemory {
  /** Whether records name their parents at all. */
  linked?: boolean;
  /** Records that the session could go back to, with the turn that each belongs to. */
  points?: [hash: number, turn: number][];
  abandoned?: [first: number, last: number][];
}

const MAX_POINTS = 400;
const MAX_REWINDS = 100;

export function turnOfPoint(own: HistoryMemory, id: string): number | undefined {
  const hash = hashNumber(id);
  return own.points?.find(([known]) => known === hash)?.[1];
}

export function markPoint(own: HistoryMemory, id: string, turn: number): void {
  if (turnOfPoint(own, id) !== undefined) return;
  own.points ??= [];
  if (own.points.push([hashNumber(id), turn]) > MAX_POINTS) own.points.shift();
}

function isAbandoned({ abandoned = [] }: HistoryMemory, turn: number): boolean {
  return abandoned.some(([first, last]) => first <= turn && turn <= last);
}

/** Says that the turns after `keptTurn` no longer hold. Undefined is a point too far back to be remembered. */
export function rewindTo(keptTurn: number | undefined, at: Place, { own, state, emit }: Reading<HistoryMemory>): void {
  // Words that were dropped cannot be brought back, so the way there is told as one that is not known.
  const isPlain = keptTurn !== undefined && !isAbandoned(own, keptTurn);
  if (isPlain && keptTurn < state.turn)
    own.abandoned = [...(own.abandoned ?? []).slice(1 - MAX_REWINDS), [keptTurn + 1, state.turn]];
  const text = isPlain
    ? `The user went back to turn ${keptTurn}. What was said after it no longer holds.`
    : "The user went back to another branch of the session.";
  emit({ type: "notice", at, source: "rewind", text, ...(isPlain && { keptTurn }) });
}

/** Drops the last turns of those that still hold. */
export function rewindBy(turns: number, at: Place, reading: Reading<HistoryMemory>): void {
  let kept = reading.state.turn;
  for (let left = turns; kept > 0 && (left > 0 || isAbandoned(reading.own, kept)); kept -= 1) {
    if (!isAbandoned(reading.own, kept)) left -= 1;
  }
  rewindTo(kept, at, reading);
}
