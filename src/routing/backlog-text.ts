// What to append to a backlog so that it reads as one file: same ids, line ends and encoding.
import { decode, decodeText, encodeAfter } from "../platform/encoding.ts";
import { escapeRegExp } from "../platform/text.ts";
import { ITEM_STATES, type ItemState } from "./item.ts";

const NEW_BACKLOG = `# Backlog

## Legend

- An item is \`[id] description — state:STATE north:ORIGIN\`.
- \`state\` is Open until you change it.
- \`north:audit:RULE\` marks a finding of session-audit. The same \`[rule:RULE]\` twice means that it happened again.
- \`session-audit show ID\` prints the steps around a finding, and \`session-audit dismiss ID\` marks it as wrong.

## Items

`;

// `- [BL-014] …`, also behind a checkbox or emphasis, as a heading or as a table row.
const ITEM_START = String.raw`^[ \t]{0,8}(?:[-*+|]|#{1,6}|\d{1,4}\.)[ \t]{0,8}(?:\[[ xX]\] )?[*~_\x60]{0,4}`;
const BRACKETED_ID = new RegExp(String.raw`${ITEM_START}\[((?:[A-Za-z][\w-]{0,20}?)?#?)(\d{1,9})\](?!\()`, "gm");
const BARE_ID = new RegExp(String.raw`${ITEM_START}\[?(?!UTF|SHA|ISO|CVE|RFC|AES)([A-Z]{1,10}-)(\d{1,9})\b`, "gm");
const FINISHED_SECTION = /\b(?:done|closed|completed?|archived?|resolved|shipped|hecho|cerrad[oa]s?)\b/i;

function commonest(words: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function itemIds(text: string): RegExpExecArray[] {
  const bracketed = [...text.matchAll(BRACKETED_ID)];
  return bracketed.length > 0 ? bracketed : [...text.matchAll(BARE_ID)];
}

function nextId(text: string): string {
  const items = itemIds(text);
  const legendPrefix = /\[([A-Z]{1,10}-)[NnXx#]{2,}\]/.exec(text)?.[1];
  const prefix = commonest(items.map((match) => match[1] ?? "")) ?? legendPrefix ?? "BL-";
  // An id that is only mentioned, as in "replaces BL-020", is taken too.
  const mention = new RegExp(String.raw`\b(${escapeRegExp(prefix)})(\d{1,9})\b`, "gi");
  const taken = prefix.endsWith("-") ? [...text.matchAll(mention)] : items.filter((match) => match[1] === prefix);
  const numbers = taken.map((match) => match[2] ?? "");
  const highest = numbers.sort((a, b) => Number(b) - Number(a))[0] ?? "000";
  return prefix + String(Number(highest) + 1).padStart(highest.length, "0");
}

/** What must stand between the file's end and a new item, so that it joins neither the legend nor finished work. */
function leadIn(text: string): string {
  if (text.trim() === "") return NEW_BACKLOG;
  const lineEnd = text.endsWith("\n") ? "" : "\n";
  const gap = text.endsWith("\n\n") ? "" : `${lineEnd}\n`;
  const heading = [...text.matchAll(/^#{1,6} .*/gm)].at(-1);
  const [title, section] = [heading?.[0] ?? "", text.slice(heading?.index)];
  const inLegend = /\b(?:legend|leyenda)\b/i.test(title) && itemIds(section).length === 0;
  if (inLegend || FINISHED_SECTION.test(title)) return `${gap}## Open\n\n`;
  const lastLine = text.trimEnd().split("\n").at(-1) ?? "";
  return /^(?:[-*+] |\s)/.test(lastLine) ? lineEnd : gap;
}

export function backlogAddition(existing: Buffer, line: string): { id: string; bytes: Buffer } {
  const text = decodeText(existing);
  const lineEnd = commonest(decode(existing).match(/\r\n?|\n/g) ?? []) ?? "\n";
  const id = nextId(text);
  return { id, bytes: encodeAfter(existing, `${leadIn(text)}- [${id}] ${line}\n`.replaceAll("\n", lineEnd)) };
}

/** The backlog with one finding's state changed, and no other byte. Undefined where it holds no such item as we left it. */
export function withItemState(existing: Buffer, id: string, state: ItemState): Buffer | undefined {
  const bytes = (text: string): Buffer => encodeAfter(existing, text);
  const opening = bytes(`[${id}] [rule:`);
  const start = existing.indexOf(opening);
  const origin = existing.indexOf(bytes(" north:audit:"), start);
  const nextItem = existing.indexOf(bytes("] [rule:"), start + opening.length);
  if (start === -1 || origin === -1 || (nextItem !== -1 && nextItem < origin)) return undefined;
  const old = ITEM_STATES.map((each) => bytes(`state:${each}`)).find((mark) =>
    existing.subarray(origin - mark.length, origin).equals(mark),
  );
  return (
    old &&
    Buffer.concat([existing.subarray(0, origin - old.length), bytes(`state:${state}`), existing.subarray(origin)])
  );
}
