/** 53 bits that tell texts apart. Not for secrecy; it spares hooks the start-up cost of node:crypto. */
export function hashNumber(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x2545f491;
  for (let index = 0; index < text.length; index += 1) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (high >>> 11) * 0x1_0000_0000 + (low >>> 0);
}

/** Stored names are made from this, so its values must never change. */
export function shortHash(text: string): string {
  return hashNumber(text).toString(36).padStart(11, "0");
}
