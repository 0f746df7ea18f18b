// Ranks straight from the stored stems. A search library would first have to build or load an index of its own,
// which takes many times as long as the whole answer.
import type { Term } from "./terms.ts";

export interface Ranked<T> {
  item: T;
  /** The words of the question that it lacks. */
  missing: string[];
}

export interface Ranking<T> {
  /** Those that have every word; failing that, those that have most of them. Best first. */
  matches: Ranked<T>[];
  /** Where nothing matches: what shares a word at least. This is no evidence. */
  closest: Ranked<T>[];
}

const MAX_CLOSEST = 3;

/** Rare words count for more, and so does a short text. `items` keep their order in a tie. */
export function rank<T>(items: T[], terms: Term[], stemsOfItem: (item: T) => string): Ranking<T> {
  const holders = terms.map(({ stem }) => {
    // Several times as fast as `includes`, which stops at every space.
    const pattern = new RegExp(stem);
    return items.filter((item) => pattern.test(stemsOfItem(item)));
  });
  const hits = new Map<T, { item: T; weight: number; score: number }>();
  for (const [index, { weight }] of terms.entries()) {
    const having = holders[index] ?? [];
    const rarity = Math.log(1 + items.length / having.length);
    for (const item of having) {
      const hit = hits.get(item) ?? { item, weight: 0, score: 0 };
      hit.weight += weight;
      hit.score += (weight * rarity) / Math.log(200 + stemsOfItem(item).length);
      hits.set(item, hit);
    }
  }
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  const best = (isEnough: (weight: number) => boolean): Ranked<T>[] =>
    [...hits.values()]
      .filter(({ weight }) => isEnough(weight))
      .sort((a, b) => b.score - a.score)
      .map(({ item, weight }) => ({
        item,
        missing:
          weight === total ? [] : terms.filter(({ stem }) => !stemsOfItem(item).includes(stem)).map(({ word }) => word),
      }));
  const whole = best((weight) => weight === total);
  const matches = whole.length > 0 ? whole : best((weight) => weight > total / 2);
  return { matches, closest: matches.length > 0 ? [] : best(() => true).slice(0, MAX_CLOSEST) };
}
