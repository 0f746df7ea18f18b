/** Where a secret stands in a text: its first offset, and the one after its last. */
export type Span = [start: number, end: number];

/** The place of each match or, where the pattern has groups, of the first that took part. Needs the flags `d` and `g`. */
export function spansOf(text: string, pattern: RegExp, isSecret: (found: string) => boolean): Span[] {
  const spans: Span[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const span = match.indices?.slice(1).find(Boolean) ?? match.indices?.[0];
    if (span && isSecret(text.slice(...span))) spans.push(span);
  }
  return spans;
}
