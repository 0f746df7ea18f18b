import { isTelling, wordsOf } from "./words.ts";

const WHAT_IT_IS_NOT_FOR = /\b(?:(?:do not|don't|never) (?:use|trigger)|not for|skip (?:when|for|if))\b[^.]*/gi;

/**
 * The task's words that show an item to cover it; none where there is doubt. It takes the item's whole
 * name and one more word, or three words of its name and description that make up half of the task.
 */
export function coveringWords(task: string, item: { name: string; description: string }): string[] {
  const asked = wordsOf(task);
  const name = [...wordsOf(item.name.replace(/^.*:/, "")).keys()];
  const offered = wordsOf(`${item.name} ${item.description.replace(WHAT_IT_IS_NOT_FOR, "")}`);
  const telling = [...asked.keys()].filter(isTelling);
  const shared = telling.filter((word) => offered.has(word));
  const isNamed = name.some(isTelling) && name.every((word) => asked.has(word));
  const evidence = isNamed ? [...new Set([...name, ...shared])] : shared;
  const covers = isNamed ? evidence.length >= 2 : shared.length >= 3 && shared.length * 2 >= telling.length;
  return covers ? evidence.map((word) => asked.get(word) ?? word) : [];
}
