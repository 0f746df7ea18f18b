// The plain text that a match of a pattern must hold. Looking for that first spares most texts the matching engine,
// and most runs of the guard the time that it takes to load.

/** False only where the pattern cannot match. */
type MayMatch = (text: string) => boolean;

/** A run of plain characters, spelt as in the pattern, or a whole group. */
type Part = string | MayMatch;

/** A character that stands for itself, in RE2 and in JavaScript alike. */
const PLAIN = /[\w /:=@'"<>!#%&;,-]|\\[!-/:-@[-^{-~]/;
/** Flags, the opening of a group, a class, a count, a run of plain characters, an escape, or any other character. */
const TOKEN = new RegExp(
  String.raw`\(\?[imsU-]*\)|\((?:\?(?:<[=!]|P?<\w+>|[imsU-]*:))?|\[\^?\]?(?:\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|(?:(?:${PLAIN.source})(?![*+?{]))+|\\.|.`,
  "gs",
);
const RUN = new RegExp(`^(?:${PLAIN.source})`);
/** Escapes and classes that have a syntax of their own. */
const UNREAD = /\\[QpPx\d]|\[:/;
const COUNT = /^(?:[*+?]|\{\d)/;
const IGNORES_CASE = /\(\?[msU-]*i/;
const ANYTHING: MayMatch = () => true;

/** One pass over the text for all of the runs. Plain characters alone cannot make it backtrack far. */
function holdsAny(runs: string[], ignoresCase: boolean): MayMatch {
  const source = runs.join("|");
  // Where RE2 ignores case, the long s is an s and the Kelvin sign a k.
  const search = ignoresCase
    ? new RegExp(source.replace(/s/gi, "[s\u017f]").replace(/k/gi, "[k\u212a]"), "i")
    : new RegExp(source);
  return (text) => search.test(text);
}

/** Takes tokens up to the end of their group. */
function groupIn(tokens: string[], ignoresCase: boolean): MayMatch {
  let parts: Part[] = [];
  const choices = [parts];
  for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
    const inner = token.startsWith("(") ? groupIn(tokens, ignoresCase) : undefined;
    if (token === "|") {
      parts = [];
      choices.push(parts);
    } else if (COUNT.test(tokens[0] ?? "") || token === "(?<!") continue;
    else if (inner || RUN.test(token)) parts.push(inner ?? token);
  }
  const isOneRun = (all: Part[]): all is [string] => all.length === 1 && typeof all[0] === "string";
  const runs = choices.filter(isOneRun).flat();
  const searches = choices
    .filter((all) => !isOneRun(all))
    .map((all) => all.map((part) => (typeof part === "string" ? holdsAny([part], ignoresCase) : part)));
  if (runs.length > 0) searches.push([holdsAny(runs, ignoresCase)]);
  return (text) => searches.some((all) => all.every((search) => search(text)));
}

/** For a pattern that RE2 accepts. */
export function neededText(source: string): MayMatch {
  if (UNREAD.test(source)) return ANYTHING;
  const tokens = (source.match(TOKEN) ?? []).filter((token) => !/^\(.+\)$/.test(token));
  return groupIn(tokens, IGNORES_CASE.test(source));
}
