import { isTellingWord, wordsOf } from "./words.ts";

const WHAT_IT_IS_NOT_FOR = /\b(?:(?:do not|don't|never) (?:use|trigger)|not for|skip (?:when|for|if))\b[^.]*/gi;

/** How many words an item must share with a task, and what part of the task's, by how much of its name is there. */
const NEEDED = {
  wholeName: { words: 2, share: 1 / 3 },
  partOfName: { words: 3, share: 1 / 2 },
  noName: { words: 3, share: 3 / 4 },
};

/** The folders in a path say where the work is, not what it is. */
function withoutFolders(task: string): string {
  const parts = task.split(/\s+/);
  return parts.map((part) => (/[/\\].*[/\\.]/.test(part.slice(0, 500)) ? part.split(/[/\\]/).at(-1) : part)).join(" ");
}

/** The task's words that show an item to cover it; none where there is doubt. */
export function coveringWords(task: string, item: { name: string; description: string }): string[] {
  const asked = wordsOf(withoutFolders(task));
  const name = [...wordsOf(item.name.replace(/^.*:/, "")).keys()];
  const offered = wordsOf(`${item.name} ${item.description.replace(WHAT_IT_IS_NOT_FOR, "")}`);
  const telling = [...asked.keys()].filter(isTellingWord);
  const shared = telling.filter((word) => offered.has(word));
  const hasPart = name.some((word) => shared.includes(word));
  const hasWhole = hasPart && name.every((word) => asked.has(word));
  const needed = hasWhole ? NEEDED.wholeName : hasPart ? NEEDED.partOfName : NEEDED.noName;
  const evidence = hasWhole ? [...new Set([...name, ...shared])] : shared;
  const covers = evidence.length >= needed.words && shared.length >= needed.share * telling.length;
  return covers ? evidence.map((word) => asked.get(word) ?? word) : [];
}
