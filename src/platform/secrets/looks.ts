// Tells a random string from words, names and paths.
import type { Span } from "./span.ts";

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const TIME = /(?:\d{4}|YYYY)-(?:\d\d-\d\d|MM-DD)(?:T[\d_-]{8,12}Z?)?/g;
const PATH_WORDS = /(?<=^|\/)[a-z]{3,}(?=\/|$)/g;
const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const RUNS = /(?<![\w+/-])[\w+/-]{16,}={0,2}/g;
const DIGEST_LENGTHS = new Set([40, 64, 96, 128]);
// The ids of calls and messages in transcripts, and the checksums in lock files.
const PUBLIC = /(?:^|\/)(?:(?:srv)?toolu|msg|req|call|resp|rs|fc|ctc|session)_|^sha(?:1|256|384|512)-/;
const BEFORE_PUBLIC = /(?:h1:|SHA256:|;base64,|ssh-(?:rsa|ed25519) |(?<![a-z])c?id["']?(?: |: ?| = )["']?)$/;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Shannon entropy, in bits per character. */
function entropy(text: string): number {
  const counts = new Map<string, number>();
  for (const character of text) counts.set(character, (counts.get(character) ?? 0) + 1);
  return [...counts.values()].reduce((sum, n) => sum - (n / text.length) * Math.log2(n / text.length), 0);
}

/** Names are made of words. In a random string, the case changes or a digit comes every two or three characters. */
function pieceLength(text: string): number {
  return count(text, /[A-Za-z\d]/g) / count(text, PIECES);
}

/** Whether a value that something announces is more than words or a number. */
export function isScrambled(text: string): boolean {
  if (!/[a-z]/i.test(text)) return false;
  return pieceLength(text) < (/\d/.test(text) ? 3.6 : 3) || (/[A-Za-z\d]{16}/.test(text) && hasFewVowels(text));
}

function hasFewVowels(text: string): boolean {
  return count(text, /[aeiou]/gi) < 0.24 * count(text, /[a-z]/gi);
}

/** Base64 and its like, separators and all. */
function isMixedCase(run: string): boolean {
  if (count(run, PATH_WORDS) >= 2) return false;
  const text = run
    .replace(UUID, "")
    .replace(TIME, "")
    .replace(/[\da-f]{16,}/gi, "");
  const capitals = count(text, /[A-Z]/g) / count(text, /[a-z]/gi);
  const isLong = text.length >= (/\d/.test(text) && !/[/_-]/.test(text) ? 16 : 22);
  return isLong && capitals > 0.25 && capitals < 0.8 && pieceLength(text) < 2.9 && entropy(text) > 3.5;
}

function isRandomWord(word: string): boolean {
  if (word.length < 20) return false;
  if (/^(?:0x)?[\da-f]+$/i.test(word)) {
    const digits = word.replace(/^0x/, "");
    return digits.length > 40 && !DIGEST_LENGTHS.has(digits.length) && /[a-f]/i.test(digits);
  }
  return entropy(word) > 3.4 && (pieceLength(word) < 3.1 || (hasFewVowels(word) && /\d|^[a-z]+$/.test(word)));
}

/** Strings that nothing announces, and that only chance could have made. Hashes, UUIDs and paths are not among them. */
export function randomSpans(text: string): Span[] {
  return [...text.matchAll(RUNS)].flatMap(({ 0: run, index }): Span[] => {
    const before = text.slice(Math.max(0, index - 12), index);
    if (PUBLIC.test(run) || BEFORE_PUBLIC.test(before)) return [];
    if (isMixedCase(run)) return [[index, index + run.length]];
    if (/^\/[a-z]+\//i.test(run) && !/[\w%]$/.test(before)) return [];
    return [...run.matchAll(/[^/]{16,}/g)]
      .filter(([part]) => !PUBLIC.test(part) && (isMixedCase(part) || part.split(/[-_+=]/).some(isRandomWord)))
      .map(({ 0: part, index: at }): Span => [index + at, index + at + part.length]);
  });
}

/** Both cases, a digit and a sign: with no words, as a generator makes them, or in the manner of `Summer24!`. */
export function isStrongPassword(word: string): boolean {
  if (/^[A-Z][A-Za-z@$]{3,}(?:\d{2,}[!#$*]|[!$]\d{2,})/.test(word)) return true;
  return (
    word.length >= 10 &&
    [/[a-z]/, /[A-Z]/, /\d/, /[!#$%^&*@]\w/].every((kind) => kind.test(word)) &&
    !/%[\dA-F]{2}/.test(word) &&
    pieceLength(word) < 2.5
  );
}

const REFERENCE =
  /^(?:\\?\$(?:[{(]|(?:[A-Z_][A-Z\d_]*|[a-z_:]+(?:[A-Z][a-z]+)*|env:\w+|\d)(?![\w!#$%^&*@]))|#?\{|<[\w -]+>|%(?:\w+%|\(|[a-z]$)|\[redacted|(?:\*+|x+|\.+|…)$)/;

/** Whether a value only stands for a secret, as `$TOKEN`, `<password>` and `***` do. */
export function isPlaceholder(value: string): boolean {
  return REFERENCE.test(value) || /\$\{\w+\}$/.test(value);
}
