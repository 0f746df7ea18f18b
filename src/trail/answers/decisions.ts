import { clip, squeeze } from "../../platform/text.ts";
import { historyPassages, type SessionHistory } from "../history.ts";
import type { IndexEntry } from "../index/format.ts";
import type { Trail } from "../open.ts";
import { rank } from "../query/rank.ts";
import { stemsOf, type Term, termsOf } from "../query/terms.ts";
import type { Change } from "../record/schema.ts";
import { cite, type SessionCitation } from "./cite.ts";

/** A session that speaks of what a question asks about. */
export interface Decision {
  entry: IndexEntry;
  history: SessionHistory;
  link: string;
  /** The turn in which it was said and what that turn changed. Undefined where it holds for the whole session. */
  focus?: { changes: Change[]; turns: number[] };
}

export interface Decisions {
  found: Decision[];
  /** How many more sessions match than were read. */
  unread: number;
  closest: SessionCitation[];
}

const EXCERPT_LENGTH = 200;

/** The part of a text that holds the most of the question's words. */
function excerpt(text: string, terms: Term[]): string {
  const plain = squeeze(text);
  if (plain.length <= EXCERPT_LENGTH) return plain;
  const starts = Array.from({ length: Math.ceil((plain.length * 4) / EXCERPT_LENGTH) }, (_, step) =>
    step === 0 ? 0 : plain.indexOf(" ", (step * EXCERPT_LENGTH) / 4) + 1,
  );
  const parts = starts.map((start) => {
    const part = clip(plain.slice(start), EXCERPT_LENGTH);
    const stems = stemsOf(part);
    return { text: start > 0 ? `…${part}` : part, held: terms.filter(({ stem }) => stems.includes(stem)).length };
  });
  return parts.reduce((best, part) => (part.held > best.held ? part : best)).text;
}

/** What a turn changed. A plan that changed nothing was carried out by the next turn that did. */
function changesOfTurn(changes: Change[], turn: number): Change[] {
  const working = changes.find((change) => change.turn >= turn)?.turn;
  return changes.filter((change) => change.turn === working);
}

/** The best matches, of `limit` read. Words said in one breath outrank words strewn over a long session. */
export async function findDecisions(trail: Trail, text: string, limit: number): Promise<Decisions> {
  const terms = termsOf(text);
  const { matches, closest } = rank(trail.entries, terms, ({ stems }) => stems);
  const read = matches.slice(0, limit);
  const histories = await trail.read(read.map(({ item }) => item));
  const found = read.flatMap(({ item: entry, missing }) => {
    const history = histories.get(entry);
    if (!history) return [];
    const passages = historyPassages(history).map((passage) => ({ ...passage, stems: stemsOf(passage.text) }));
    const ranking = rank(passages, terms, ({ stems }) => stems);
    const [best] = [...ranking.matches, ...ranking.closest];
    const said = best
      ? `its ${best.item.kind} says "${excerpt(best.item.text, terms)}"`
      : "the names of its files match";
    const link = missing.length > 0 ? `${said} (it never says ${missing.join(", ")})` : said;
    const isWhole = best?.missing.length === missing.length;
    const turns = isWhole ? ranking.matches.map(({ item }) => item.turn) : [];
    const known = turns.length > 0 && turns.every((turn) => turn !== undefined) ? [...new Set(turns)] : undefined;
    const changes = new Set(known?.flatMap((turn) => changesOfTurn(history.record.changes ?? [], turn)));
    // A record with no transcript behind it is about one thing throughout.
    const isDirect = isWhole || (history.record.requests?.length ?? 0) <= 1;
    return { entry, history, link, isDirect, focus: known && { changes: [...changes], turns: known } };
  });
  const direct = found.filter(({ isDirect }) => isDirect);
  return {
    found: direct.length > 0 ? direct : found,
    unread: matches.length - read.length,
    closest: closest.map(({ item }) => cite(item)),
  };
}

export function filesOfDecision({ entry, focus }: Decision): string[] {
  return focus?.changes.length ? [...new Set(focus.changes.map(({ file }) => file))] : entry.files;
}
