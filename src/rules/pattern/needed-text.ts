// The plain text that a match of a pattern must hold. Looking for that first spares most texts the matching engine,
// and most runs of the guard the time that it takes to load.
import { memoizedLast } from "../../platform/memoized.ts";

/** False only where the pattern cannot match. It is given the text in lower case. */
type MayMatch = (text: string) => boolean;

/** Flags, the opening of a group, a class, an escape, a count, a run of plain letters, or any other character. */
const TOKEN =
  /\(\?[imsU-]*\)|\((?:\?(?:<[=!]|P?<\w+>|[imsU-]*:))?|\[\^?\]?(?:\\.|[^\]\\])*\]|\\.|\{\d+(?:,\d*)?\}|[\w /:=@-]+|./gs;
/** Escapes and classes that have a syntax of their own. */
const UNREAD = /\\[QpPx\d]|\[:/;
const PLAIN = /^[\w /:=@-]/;
const COUNT = /^(?:[*+?]|\{\d)/;
const ANYTHING: MayMatch = () => true;

// Where case is ignored, the long s is an s.
const lowered = memoizedLast((text: string) => text.toLowerCase().replaceAll("ſ", "s"));

/** Takes tokens up to the end of their group. */
function groupIn(tokens: string[]): MayMatch {
  let parts: MayMatch[] = [];
  const choices = [parts];
  for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
    const inner = token.startsWith("(") ? groupIn(tokens) : undefined;
    const isCounted = COUNT.test(tokens[0] ?? "");
    if (token === "|") {
      parts = [];
      choices.push(parts);
    } else if (inner && !isCounted && token !== "(?<!") parts.push(inner);
    else if (PLAIN.test(token)) {
      const letters = (isCounted ? token.slice(0, -1) : token).toLowerCase();
      parts.push((text) => text.includes(letters));
    }
  }
  return (text) => choices.some((all) => all.every((part) => part(text)));
}

/** For a pattern that RE2 accepts. */
export function neededText(source: string): (text: string) => boolean {
  if (UNREAD.test(source)) return ANYTHING;
  const mayMatch = groupIn((source.match(TOKEN) ?? []).filter((token) => !/^\(.+\)$/.test(token)));
  return (text) => mayMatch(lowered(text));
}
