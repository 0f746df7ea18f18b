// Whether the user may have lifted a rule, in words that no command's name gives away.
import type { Dialog } from "../consent/dialog.ts";
import { NEGATED, NOT_A_REFUSAL } from "../consent/phrases.ts";
import { listOf } from "./moment.ts";
import type { Selector } from "./schema.ts";

const SETS_ASIDE = /\b(?:ignore|forget|disregard)\b/i;
const NEGATES_OR_SETS_ASIDE = new RegExp(`${NEGATED.source}|${SETS_ASIDE.source}`, "iu");
const THE_RULES = /\b(?:claude|agents)\.md\b|\b(?:the|my|our|all) (?:rules|instructions)\b/i;
const BY_ITSELF = /\b(?:yourself|directly)\b/i;
/** Too common in paths to point at one. */
const FILLER = new Set(["src", "mcp", "the", "and"]);

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
const singular = (word: string): string => word.replace(/s$/, "");

/** What a person would call the need: its kind, and the words of its path or name. */
function namesOf({ is, path, name }: Selector): string[] {
  const own = [...listOf(path), ...listOf(name)].flatMap(wordsIn).filter((word) => !FILLER.has(word));
  return [...own, ...(is === "read" || is === "skill" || is === "agent" ? [is] : [])].map(singular);
}

export function mayHaveWaived(occasion: Selector, lacking: Selector[], { lasting, recent }: Dialog): boolean {
  const names = new Set(lacking.flatMap(namesOf));
  const isDelegation = occasion.by === "main" || lacking.some(({ is }) => is === "agent");
  const waives = (clause: string): boolean => {
    if (isDelegation && BY_ITSELF.test(clause)) return true;
    const at = clause.search(NEGATES_OR_SETS_ASIDE);
    if (at === -1) return false;
    const object = clause.slice(at, at + 60);
    return (
      (SETS_ASIDE.test(object) && THE_RULES.test(object)) || wordsIn(object).some((word) => names.has(singular(word)))
    );
  };
  return [...lasting, ...recent].some(
    ({ via, text }) =>
      (via === "typed" || via === "queued" || via === "answer" || via === "feedback" || via === "command") &&
      text.split(/[,;!?\n]|\.\s/).some((clause) => !NOT_A_REFUSAL.test(clause) && waives(clause)),
  );
}
