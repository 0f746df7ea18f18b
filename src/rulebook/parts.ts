import type { Part, Rule } from "./rule.ts";

const spaced = (text: string): string => ` ${text.match(/[\p{L}\p{N}_]+/gu)?.join(" ")} `;

export function hasTerm(text: string, term: string): boolean {
  return /[\p{L}\p{N}]/u.test(term) && spaced(text).includes(spaced(term));
}

/** The parts that a breach concerns, where the user has muted every one of them. */
export function mutedParts({ parts = [] }: Pick<Rule, "parts">, quote: string): Part[] {
  const concerned = parts.filter(({ terms }) => terms.some((term) => hasTerm(quote, term)));
  return concerned.every(({ muted }) => muted) ? concerned : [];
}
