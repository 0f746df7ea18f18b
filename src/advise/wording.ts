import { redact } from "../platform/redact.ts";
import { clip, squeeze } from "../platform/text.ts";

export const QUOTE_CHARS = 160;

export const quoted = (text: string): string => `"${clip(squeeze(redact(text)), QUOTE_CHARS)}"`;
export const spans = (names: string[]): string => names.map((name) => `\`${name}\``).join(", ");

/** An id is its author's text, and a command is there to be pasted. */
export function shellWord(word: string): string {
  return /^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export const guardCommand = (id: string): string => `session-audit guard ${shellWord(id)} deny`;
