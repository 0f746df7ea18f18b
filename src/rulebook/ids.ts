import { shortHash } from "../platform/hash.ts";

const FILLER = new Set(
  "a an the to of in on for and or is are be it its this that you your we our please with as at by any all from".split(
    " ",
  ),
);
const ID_WORDS = 5;
const SUFFIX_CHARS = 4;

/**
 * A readable id from a rule's own words alone, so that no other line and no formatting can change it.
 * The suffix tells apart rules that begin alike.
 */
export function ruleId(text: string): string {
  const plain = text.toLowerCase().normalize("NFC").replace(/['’]/g, "");
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  const readable = words
    .map((word) => word.normalize("NFD").replace(/\p{M}/gu, ""))
    .filter((word) => /^\w+$/.test(word) && !FILLER.has(word));
  const stem = readable.slice(0, ID_WORDS).join("-").slice(0, 40).replace(/-$/, "");
  return `${stem || "rule"}-${shortHash(words.join(" ")).slice(-SUFFIX_CHARS)}`;
}

const MADE_ID = new RegExp(String.raw`^(.+)-[0-9a-z]{${SUFFIX_CHARS}}(?:-\d+)?$`);

/** The readable part of an id that `ruleId` made, and that a compile may have numbered. */
export function wordsOfId(id: string): string {
  return MADE_ID.exec(id)?.[1] ?? "";
}
