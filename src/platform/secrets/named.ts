// Values that a name announces: in assignments, YAML, JSON, XML, headers, queries, flags, SQL and plain talk.
import { isPlaceholder, isScrambled } from "./looks.ts";
import { type Secrecy, SIGN, secrecyOf } from "./names.ts";
import type { Span } from "./span.ts";

const NAME_CHARS = 60;
const VALUE_CHARS = 500;
const NAME_START = /[\w.-]*$/;
const NAME_END = new RegExp(`[\\p{L}\\d_.-]{0,${NAME_CHARS}}(?<!\\.)`, "uy");

/** An `assigned` value is the name's for certain. One that is `told` or merely `near` may be the next word of a sentence. */
type Link = "assigned" | "told" | "near";

const QUOTE = String.raw`\\{0,3}["'\x60]`;
const CLOSER = String.raw`(?:${QUOTE}|\*\*)?[\])]?`;
const LINKS: [Link, RegExp][] = (
  [
    ["assigned", String.raw`${CLOSER}(?:,| \{)?\s{0,40}(?:${QUOTE})?(?<!\w)(?:value|default)(?:${QUOTE})? {0,9}[:=] ?`],
    ["assigned", String.raw`["']\)\.(?:fill|type|send_?keys)\((?=["'])|%3D|%22%3A%22`],
    ["assigned", String.raw`: ?&?(?:str|string)(?:\??) = `],
    ["assigned", String.raw`: [|>][-+]?\r?\n {1,40}`],
    ["assigned", String.raw`${CLOSER}[ \t]{0,20}(?::=|=>|:-|\?=|={1,3}|：|:(?!:)(?:\*\*)?)[ \t]{0,20}(?:\[(?=["']))?`],
    ["assigned", String.raw`(?:"|</key>\s{0,40}<string)?>(?=[^<\n]{1,200}</)`],
    ["told", String.raw`${CLOSER}(?: (?:for|of|on|to|de)(?: [\w.@'-]{1,40}){1,4}?)?(?: (?:is now|is|was|to|es):?|:) `],
    [
      "near",
      String.raw`${CLOSER}(?:, ?(?=["'])|\((?=["'])| (?:\|\|?|\?\?|or) |:\r?\n\s{0,40}|\r?\n(?=[\w+/-]{16,200}={0,2}(?:\n|$))|[ \t]{1,20})`,
    ],
  ] as const
).map(([link, source]) => [link, new RegExp(source, "iy")]);

const QUOTED = new RegExp(String.raw`([bNr]?(${QUOTE}))((?:(?!\2)(?:\\.|[^\\\n])){0,${VALUE_CHARS}})`, "y");
const BARE = new RegExp(String.raw`(?:(?!\\[n"]|</|[&;][\w -]{1,30}=|&&|%2[26])[^\s"'\x60]){1,${VALUE_CHARS}}`, "y");
const REST = /[^\s"'`]*/y;

const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|str|string|number|bool(?:ean)?|int|any|unknown|bytes|text|await|new|async|function|typeof|required|optional|include|omit|same-origin|inherit|read|write|bearer|basic)\W*$/i;
const EXPRESSION = /^[!&*(]*[A-Za-z_]+\d{0,3}(?:(?:\??\.|::|->)[A-Za-z_]+\d{0,3})*(?:!?[([<]|$)/;
const TYPE_OR_CALL =
  /^(?:Big)?(?:Uint|Int|Float)\d+Array|^[A-Z][a-z]+<[A-Z]|^[a-z][a-z\d]*(?:\.\w+)+(?:\(|!$)|^\w+(?:::\w+)+\(/;
const PLACE =
  /^(?:[a-z]+:\/\/|urn:|[~.]{0,2}\/[a-z.][\w.-]*(?:\/|$)|[A-Z]*:?\\)|^[\w./-]+\.(?:[cm]?[jt]sx?|json|ya?ml|toml|md|txt|env|pem|key|p12|go|rs|py|rb|sh|log|html)(?::|$)/;

interface Value {
  text: string;
  start: number;
  isQuoted: boolean;
  /** What follows it. */
  next: string;
}

function at(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function valueAt(text: string, offset: number): Value {
  const quoted = at(QUOTED, text, offset);
  const start = offset + (quoted?.[1]?.length ?? 0);
  const value = quoted?.[3] ?? at(BARE, text, offset)?.[0].replace(/(?<![,;.)\]}])[,;.)\]}]+$/, "") ?? "";
  return {
    text: value,
    start,
    isQuoted: quoted !== null,
    next: text.slice(start + value.length, start + value.length + 2),
  };
}

/** In `password: user.password` and `token = next()` the value is code. */
function isCode({ text, next }: Value, name: string, joint: string): boolean {
  if (/^[[({]|^[-=>]/.test(text)) return !/^.\w*\d/.test(text);
  if (TYPE_OR_CALL.test(text)) return true;
  if (!EXPRESSION.test(text) || (isScrambled(text) && text.length >= 8 && !/[.(]/.test(text))) return false;
  const isDottedWords = /^[a-z]+(?:\.[a-z]+){2,}$/.test(text) && /^\s|^$/.test(next) && text.search(SIGN) < 0;
  if (isDottedWords) return false;
  if (/[.([<]|::|->/.test(text) || text.toLowerCase() === name.replace(/^.*\./, "").toLowerCase()) return true;
  if (/\d/.test(text)) return false;
  if (/^[^a-z]+$/.test(name)) return joint !== "=" && /^[A-Z]+_[A-Z_]+$/.test(text);
  if (/^[,)]|^ ?}/.test(next)) return true;
  return (
    joint !== "=" &&
    (next.startsWith(";") ||
      /^[A-Z_]+$/.test(text) ||
      (/^[a-z]+[A-Z_]/.test(text) && secrecyOf(text) !== undefined) ||
      (/^ [^#]/.test(next) && text.length < 10))
  );
}

function isSecret(secrecy: Secrecy, link: Link, name: string, joint: string, value: Value): boolean {
  const { text, isQuoted } = value;
  if (text.length < 4 || isPlaceholder(text) || KEYWORD.test(text) || PLACE.test(text)) return false;
  // `--- PASS: TestLogin` and `gh api repos/…` announce nothing.
  const isTestResult = /^pass$/i.test(name) && (name === "PASS" ? joint !== "=" : joint.startsWith(")"));
  if (isTestResult || (/^api$/i.test(name) && text.includes("/"))) return false;
  if (/^cookie$/i.test(name) && /^[\w.-]+=[^=]/.test(text) && joint === ": ") return false;
  if (/^session$/i.test(name) && link === "near") return false;
  const isFlagged = /^-|^requirepass$/.test(name) && joint === " ";
  const isSql = isQuoted && /^(?:PASSWORD|password)$/.test(name) && joint === " " && !/^[\s,;)]/.test(text);
  // `getenv("DB_PASSWORD", "…")` gives a default, where `["DB_PASSWORD", "DB_HOST"]` lists names.
  const isDefault =
    isQuoted && /^[A-Z\d]+_[A-Z\d_]+$/.test(name) && /^[^\sA-Z,;)]+$/.test(text) && !joint.includes("\n");
  const isGiven = link === "assigned" || isFlagged || isSql || isDefault;
  if (!isQuoted && (isFlagged ? text.startsWith("-") : isCode(value, name, link === "assigned" ? joint : "=")))
    return false;
  if (/\s/.test(text))
    return secrecy === "password" && (isGiven || link === "told") && !/^[\s,;)]|passw|secret/i.test(text);
  if (secrecy === "password" && (isGiven || (link === "told" && isQuoted))) return true;
  if (secrecy === "token" && isGiven) {
    const isSetting = isQuoted || isFlagged || joint === "=" || /^[^a-z]+$|^[Xx]-/.test(name);
    return /\d/.test(text) ? text.length >= 6 : text.length >= (isSetting ? 8 : 16);
  }
  // A short hash in a sentence about a token is a commit's.
  if (!isGiven && /^[\da-f]{7,12}$/.test(text)) return false;
  const mixes = /[a-z]/i.test(text) && /\d|[!#$%^&*@]\w|!$/.test(text);
  if (secrecy === "password") {
    const isPhrase =
      /^(?:[a-z]{8,}|\w+(?:[-.]\w+){2,}|\d{6,})$/i.test(text) &&
      !/(?:ed|ing|ble|ly|ive|ent|al|ct|ion|ss)$/.test(text) &&
      (text.length >= 12 || /^[.,]?(?:\n|$)/.test(value.next));
    return (mixes && text.length >= 6) || (link === "told" && isPhrase) || (text.length >= 12 && isScrambled(text));
  }
  if (isGiven && /^[A-Z\d_]+_KEY$/.test(name) && mixes && text.length >= 8) return true;
  return text.length >= (isGiven ? 12 : 16) && isScrambled(text) && /[A-Za-z\d]{8}/.test(text);
}

function secretAfter(text: string, name: string, end: number): Span | undefined {
  const secrecy = secrecyOf(name);
  if (!secrecy) return undefined;
  for (const [link, pattern] of LINKS) {
    const joint = at(pattern, text, end)?.[0];
    if (joint === undefined) continue;
    const value = valueAt(text, end + joint.length);
    if (!isSecret(secrecy, link, name, joint, value)) {
      if (link === "assigned") return undefined;
      continue;
    }
    const stop = value.start + value.text.length;
    return [value.start, stop + (value.text.length < VALUE_CHARS ? 0 : (at(REST, text, stop)?.[0].length ?? 0))];
  }
  return undefined;
}

export function namedSpans(text: string): Span[] {
  const spans: Span[] = [];
  for (let sign = at(SIGN, text, 0); sign; ) {
    const head = NAME_START.exec(text.slice(Math.max(0, sign.index - NAME_CHARS), sign.index))?.[0] ?? "";
    const tail = at(NAME_END, text, sign.index)?.[0] ?? sign[0];
    const end = sign.index + tail.length;
    const span = secretAfter(text, head + tail, end);
    if (span) spans.push(span);
    sign = at(SIGN, text, span?.[1] ?? end);
  }
  return spans;
}
