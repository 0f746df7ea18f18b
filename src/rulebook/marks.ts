const MARK = /<!--\s*session-audit\s*:?\s*(?:(mute|ignore|off|disable)\b[^>]*?|id\s*[=: ]\s*([\w][\w.-]*))\s*-->/i;

export interface Mark {
  muted: boolean;
  id?: string;
}

/** The comments that pin an id or mute a line, by the line that they govern: their own, or the next with text. */
export function marksOf(source: string): Map<number, Mark> {
  const marks = new Map<number, Mark>();
  let waiting: Mark | undefined;
  source.split("\n").forEach((text, index) => {
    const match = text.includes("<!--") ? MARK.exec(text.replace(/`[^`]*`/g, "x")) : null;
    if (match) waiting = { muted: match[1] !== undefined, id: match[2] };
    if (!waiting || text.replace(MARK, "").trim() === "") return;
    marks.set(index + 1, waiting);
    waiting = undefined;
  });
  return marks;
}
