import { isAuditsOwn } from "../engine/own-turns.ts";
import { stringsIn } from "../platform/json.ts";
import { redact } from "../platform/redact.ts";
import { printable, squeeze } from "../platform/text.ts";
import type { Place, SessionEvent } from "../session/events.ts";
import { readSession } from "../session/read.ts";
import type { Citation } from "./answer-format.ts";
import { readEntries } from "./brief/entries.ts";
import { fileAliases } from "./brief.ts";

const MIN_QUOTE_CHARS = 3;

interface Said {
  at: Place;
  /** Its place among all events: lines cannot order those of different files. */
  order: number;
  by: "user" | "agent" | "other";
  text: string;
  neverRan?: boolean;
}

export type Verified = { at: Place; order: number } | { problem: string };

function saidIn(event: SessionEvent): Pick<Said, "by" | "text"> | undefined {
  if (event.type === "prompt") return { by: "user", text: `${event.command ? `/${event.command} ` : ""}${event.text}` };
  if (event.type === "prose") return { by: "agent", text: event.text };
  if (event.type === "call") return { by: "agent", text: stringsIn(event.call.input).join(" ") };
  if (event.type === "result") return { by: "other", text: event.output };
  return event.type === "notice" ? { by: "other", text: event.text } : undefined;
}

function holdsQuote(text: string, quote: string): boolean {
  const parts = quote
    .split(/…|\[redacted\]/)
    .map(squeeze)
    .filter(Boolean);
  const holds = (whole: string): boolean => {
    let from = 0;
    return parts.every((part) => {
      const at = whole.indexOf(part, from);
      from = at + part.length;
      return at !== -1;
    });
  };
  return (
    parts.some((part) => part.length >= MIN_QUOTE_CHARS) &&
    (holds(squeeze(text)) || holds(squeeze(printable(redact(text)))))
  );
}

/** Reads what stands at the cited lines, and returns the test of one citation. */
export function citationVerifier(
  transcript: string,
  citations: Citation[],
): (citation: Citation, by: "user" | "agent") => Verified {
  const aliases = citations.some(({ file }) => file) ? fileAliases(readEntries(transcript, "")) : [];
  const fileOf = ({ file }: Citation): string | undefined =>
    !file || file === transcript
      ? undefined
      : /^A\d+$/.test(file)
        ? (aliases[Number(file.slice(1)) - 1] ?? file)
        : file;
  const lines = new Set(citations.map(({ line }) => line));
  const found: Said[] = [];
  const ownTurn = { open: false };
  let order = 0;
  readSession(transcript, (event) => {
    order += 1;
    if (isAuditsOwn(event, ownTurn)) return;
    if (event.type === "result" && (event.outcome === "denied" || event.outcome === "invalid")) {
      for (const said of found) said.neverRan ||= said.by === "agent" && said.at.id === event.call.at.id;
    }
    const said = lines.has(event.at.line) ? saidIn(event) : undefined;
    if (said) found.push({ ...said, at: event.at, order });
  });

  return (citation, by) => {
    const here = found.filter(
      ({ at, text }) => at.line === citation.line && at.file === fileOf(citation) && holdsQuote(text, citation.quote),
    );
    const said = here.find((each) => each.by === by);
    if (here.length === 0) return { problem: `the quote is not on line ${citation.line}` };
    if (!said) return { problem: `the words on line ${citation.line} are not the ${by}'s` };
    return said.neverRan ? { problem: `the call on line ${citation.line} never ran` } : said;
  };
}
