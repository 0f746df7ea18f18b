import { clipMiddle, estimateTokens } from "../../platform/text.ts";
import { type Entry, KINDS } from "./entries.ts";

export interface FittedSession {
  text: string;
  /** What was cut or left out, in a sentence. */
  leftOut: string;
}

/** Names a place as the auditor cites it: `L12`, or `A2:L7` in a sub-agent's file. */
export type Cite = (place: { line: number; file?: string }) => string;

/** Shares of each kind's full length, tried in turn. Below the last, whole entries go instead. */
const SCALES = [1, 0.6, 0.35, 0.2];
const OMISSION_TOKENS = 9;
const NEIGHBOURS = 3;

function render(entry: Entry, scale: number, cite: Cite): string {
  // The user's words settle consent, so they shrink the least.
  const share = entry.kind === "request" ? Math.sqrt(scale) : scale;
  const text = clipMiddle(entry.text, Math.max(120, Math.round(KINDS[entry.kind].chars * share)));
  const output = entry.output ? `: ${clipMiddle(entry.output, Math.round(400 * scale))}` : "";
  const ending = entry.ending && (entry.ending !== "ok" || output) ? ` ⇒ ${entry.ending}${output}` : "";
  return `${cite(entry)} ${entry.label}: ${text}${ending}`;
}

/** Lower goes first into the digest. What surrounds a lead comes right after the user's words. */
function ranks(entries: Entry[], isLead: (entry: Entry) => boolean): number[] {
  const ranked = entries.map(({ kind }) => KINDS[kind].rank);
  entries.forEach((entry, index) => {
    if (!isLead(entry)) return;
    for (let near = Math.max(0, index - NEIGHBOURS); near <= Math.min(index + 1, entries.length - 1); near += 1) {
      ranked[near] = Math.min(ranked[near] ?? 0, 0.5);
    }
  });
  return ranked;
}

function withOmissions(lines: string[], chosen: Set<number>): string {
  const parts: string[] = [];
  let skipped = 0;
  for (let index = 0; index <= lines.length; index += 1) {
    if (index < lines.length && !chosen.has(index)) {
      skipped += 1;
      continue;
    }
    if (skipped > 0) parts.push(`(${skipped} left out)`);
    if (index < lines.length) parts.push(lines[index] ?? "");
    skipped = 0;
  }
  return parts.join("\n");
}

/** As much of the session as fits in `budget` tokens, in order. */
export function fitDigest(
  entries: Entry[],
  budget: number,
  cite: Cite,
  isLead: (entry: Entry) => boolean,
): FittedSession {
  const always = "Thinking, to-do lists and what was read are left out, and text is cut where you see …";
  let lines: string[] = [];
  for (const scale of SCALES) {
    lines = entries.map((entry) => render(entry, scale, cite));
    const text = lines.join("\n");
    if (estimateTokens(text) <= budget) return { text, leftOut: `${always}. Every message and call is here.` };
  }
  const rank = ranks(entries, isLead);
  const chosen = new Set<number>();
  const dropped = new Map<string, number>();
  let room = budget;
  for (const index of [...entries.keys()].sort((a, b) => (rank[a] ?? 0) - (rank[b] ?? 0) || b - a)) {
    const joins = Number(chosen.has(index - 1)) + Number(chosen.has(index + 1));
    const cost = estimateTokens(`${lines[index]}\n`) + (1 - joins) * OMISSION_TOKENS;
    const { noun } = KINDS[entries[index]?.kind ?? "other"];
    if (cost > room) dropped.set(noun, (dropped.get(noun) ?? 0) + 1);
    else {
      chosen.add(index);
      room -= cost;
    }
  }
  const counts = [...dropped].map(([noun, count]) => `${count} ${noun}`).join(", ");
  return {
    text: withOmissions(lines, chosen),
    leftOut: `${always}. To fit, these are left out too, where you see "left out": ${counts}.`,
  };
}
