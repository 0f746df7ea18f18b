const blank = (text: string): string => text.replace(/[^\n]/g, "_");

/**
 * The text with code, quotations and addresses blanked out and apostrophes made plain. It keeps its
 * length, so that a match in it gives the place of a verbatim quote.
 */
export function ownWords(text: string): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/```[\s\S]*?(?:```|$)/g, blank)
    .replace(/`[^`\n]{0,500}`|"[^"\n]{0,500}"|“[^”\n]{0,500}”|«[^»\n]{0,500}»|\bhttps?:\/\/\S+|^ {0,3}>.*/gm, blank)
    .replace(/(?<![\p{L}\d_])'[^\n]{1,200}?'(?![\p{L}\d])/gu, blank);
}

export interface ProseSentence {
  /** Verbatim. */
  text: string;
  /** The same through ownWords. */
  own: string;
}

// Longer ones are pasted data, and would make the patterns that read sentences slow.
const MAX_SENTENCE_CHARS = 1000;

export function proseSentences(text: string): ProseSentence[] {
  return [...ownWords(text).matchAll(/\S.*?(?:[.!?]{1,9}[*_)]{0,9}(?=\s)|$)/gm)]
    .filter(([own]) => own.length <= MAX_SENTENCE_CHARS)
    .map(({ 0: own, index }) => ({ own, text: text.slice(index, index + own.length) }));
}

/** A pattern of alternatives that match whole words only, in any case and with accented letters counted as letters. */
export function wholeWords(...alternatives: string[]): RegExp {
  return new RegExp(`(?<![\\wÀ-ÿ])(?:${alternatives.join("|")})(?![\\wÀ-ÿ])`, "i");
}

/** Symbols such as © and ™ are pictographic too, but show as text unless a selector follows. */
export const EMOJI = /\p{Emoji_Presentation}|\p{Extended_Pictographic}\uFE0F/u;
