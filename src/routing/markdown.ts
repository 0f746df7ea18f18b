// Outside text in an issue or a backlog stays text: it pings nobody, links nothing and opens no markup.
import { redact } from "../platform/redact.ts";
import { clip, printable, squeeze } from "../platform/text.ts";

const WORD_JOINER = "\u2060";
const OPENS_MARKUP = /<(?=[A-Za-z!/?])|\](?=\()|&(?=#?\w{1,30};)/g;
const PINGS = /@(?=\w)|#(?=\d)|\bGH-(?=\d)|\bgithub(?=\.com\/)/gi;

/** One line for a file, where a mention notifies nobody. */
export function oneLine(text: string, length: number = 400): string {
  return clip(squeeze(redact(printable(text))), length).replace(OPENS_MARKUP, `$&${WORD_JOINER}`);
}

/** One line for an issue's title or body. An invisible character parts `@` and `#` from what follows. */
export function inline(text: string, length?: number): string {
  return oneLine(text, length).replace(PINGS, `$&${WORD_JOINER}`);
}

/** A verbatim block, in a fence longer than any inside it. */
export function fenced(text: string, length: number = 600): string {
  const content = clip(redact(printable(text)), length);
  const longest = Math.max(2, ...(content.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${content}\n${fence}`;
}
