import { isObject } from "./json.ts";
import { formSpans } from "./secrets/forms.ts";
import { randomSpans } from "./secrets/looks.ts";
import { namedSpans } from "./secrets/named.ts";
import { nearbySpans } from "./secrets/nearby.ts";
import type { Span } from "./secrets/span.ts";

const MARK = "[redacted]";
const MAX_DEPTH = 20;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code opens with one
const COLOUR_CODE = /(?:\x1b|\\(?:u001b|x1b|033|e))\[[\d;?]{0,40}[A-Za-z]/g;

/** A colour code can stand before a secret or inside it, so the search is in the text without them. */
function secretsIn(text: string): Span[] {
  const plain = text.replace(COLOUR_CODE, "");
  const spans = [...formSpans(plain), ...namedSpans(plain), ...nearbySpans(plain), ...randomSpans(plain)].sort(
    ([a], [b]) => a - b,
  );
  if (spans.length === 0 || plain.length === text.length) return spans;
  const shifts = new Uint32Array(plain.length + 1);
  let [removed, filled] = [0, 0];
  for (const { 0: code, index } of text.matchAll(COLOUR_CODE)) {
    shifts.fill(removed, filled, index - removed);
    filled = index - removed;
    removed += code.length;
  }
  shifts.fill(removed, filled);
  return spans.map(([start, end]) => [start + (shifts[start] ?? 0), end + (shifts[end - 1] ?? 0)]);
}

/**
 * The door through which a transcript's text leaves: each secret becomes `[redacted]`, and the rest stays verbatim.
 * Pass the text whole, before it is cut, since half a secret no longer looks like one.
 */
export function redact(text: string): string {
  let [result, done] = ["", 0];
  for (const [start, end] of secretsIn(text)) {
    if (start > done || result === "") result += text.slice(done, start) + MARK;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** The same for the value of a field, whose name can announce a secret: `{ "password": … }`. */
export function redactField(name: string, value: string): string {
  const opening = `${name}: "`;
  const isAnnounced = namedSpans(`${opening}${value}"`).some(([start]) => start === opening.length);
  return isAnnounced ? MARK : redact(value);
}

/** The strings of a tool's input, each redacted while its field's name, or a form field's label, is still known. */
export function redactedStringsIn(value: unknown, name: string = "", depth: number = 0): string[] {
  if (typeof value === "string") return [redactField(name, value)];
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => redactedStringsIn(item, name, depth + 1));
  if (!isObject(value)) return [];
  const label = value.name ?? value.key ?? value.element ?? value.selector;
  const nameOf = (key: string): string =>
    typeof label === "string" && (key === "value" || key === "text") ? (/password/i.exec(label)?.[0] ?? label) : key;
  return Object.entries(value).flatMap(([key, item]) => redactedStringsIn(item, nameOf(key), depth + 1));
}
