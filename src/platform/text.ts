export function squeeze(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** At most `length` characters, with `…` where it is cut. It never splits a surrogate pair. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The start and the end of a long text, with `…` between. */
export function clipMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const tail = Math.floor(length / 2);
  return clip(text, length - tail) + text.slice(text.length - tail).replace(/^[\udc00-\udfff]/, "");
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const COLOUR_CODES = /\x1b\[[\d;?]{0,40}[A-Za-z]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Without escape sequences, control characters or direction overrides; tabs and line feeds stay. */
export function printable(text: string): string {
  return text.replace(COLOUR_CODES, "").replace(CONTROLS, "");
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** `1 rule`, `2 rules`. */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** A rough count that errs high: code and JSON take fewer characters per token than prose, other scripts far fewer. */
export function estimateTokens(text: string): number {
  const wide = (Buffer.byteLength(text) - text.length) / 2;
  return Math.ceil(text.length / 3.5 + wide);
}
