// Values that could as well be a hash, an id or a name, and that the words around them give away.
import { type Span, spansOf } from "./span.ts";

const REACH = 50;
const KEY_SHAPED =
  /(?<![\w/.@#-])(?:(?:0x)?[\da-f]{32,128}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?![\w/-]|\.\w)/dgi;
const KEY_WORD = /(?:\b|_|api)(?:key|token|secret|password|credentials?|wallet)(?![a-z])/i;
const CALLED_PUBLIC =
  /(?:(?:\b|_)(?:id|ID|uuid|commit|sha\d*|md5|hash|digest|checksum|rev|session|git \w+)|[a-z](?:Id|Hash|Sha))\W{1,6}$/;
// A log's line opens with a commit's hash, and its subject can speak of anything.
const OPENS_LINE = /(?:^|\n)\W{0,4}$/;

const PASSWORD = String.raw`["'\x60]?([^\s"'\x60]{5,64}[^\s"'\x60.,;)])["'\x60]?`;
const IN_TALK = [
  String.raw`(?<!\S)${PASSWORD} (?:as|is|for) (?:the|my|our|your) (?:\w{1,20} ){0,2}(?:pass(?:word|phrase)|secret)\b`,
  String.raw`\b(?:(?:log|sign) ?in|creds|credentials)\b[^\n]{0,40}? [\w.@+-]{2,60}(?: / |[:/]|(?<=(?:as|with) \S{2,60}) (?:and|with) )${PASSWORD}`,
].map((source) => new RegExp(source, "dgi"));

function isSpokenOf(text: string, [start, end]: Span): boolean {
  const before = text.slice(Math.max(0, start - REACH), start);
  if (CALLED_PUBLIC.test(before) || OPENS_LINE.test(before)) return false;
  const after = /^\W? (?:as|is|for) .*/.exec(text.slice(end, end + REACH))?.[0] ?? "";
  return KEY_WORD.test(before.slice(before.lastIndexOf("\n") + 1)) || KEY_WORD.test(after);
}

const isPasswordLike = (word: string): boolean =>
  /[a-z]{3}/i.test(word) && /\d/.test(word) && !/[/(:=]|\.\w|^\$/.test(word);

export function nearbySpans(text: string): Span[] {
  return [
    ...spansOf(text, KEY_SHAPED, () => true).filter((span) => isSpokenOf(text, span)),
    ...IN_TALK.flatMap((pattern) => spansOf(text, pattern, isPasswordLike)),
  ];
}
