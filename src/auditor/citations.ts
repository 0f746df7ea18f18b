// Whether a quote stands where the auditor says, and whose words it is.
import { isAuditsOwn } from "../engine/own-turns.ts";
import type { Audit } from "../findings/audit.ts";
import { type Spot, saidIn } from "../findings/spots.ts";
import { redact } from "../platform/redact.ts";
import type { SessionEvent } from "../session/events.ts";
import { withPrompt } from "../session/given-prompt.ts";
import { readSession } from "../session/read.ts";
import type { AuditorCitation } from "./answer-format.ts";
import { fileAliases } from "./brief/step-text.ts";
import { readSteps } from "./brief/steps.ts";
import { handedTexts } from "./handed-texts.ts";

const MIN_QUOTE_CHARS = 3;
/** Spacing and emphasis, which the brief and the model both vary. */
const LOOSE = /[\s*`]/;
/** What the brief puts before a path or a changed line. */
const BRIEFS_MARK = /^\s*(?:[+-] |(?:edit|write|create|delete) (?=\S+$))/;

/** An `instruction` is the user's words, or a text that they pointed to. */
type Speaker = "user" | "instruction" | "agent" | "anyone";

interface Said {
  event: SessionEvent;
  /** Its place among all events: lines cannot order those of different files. */
  order: number;
  text: string;
  isHanded: boolean;
  neverRan?: boolean;
}

type Verified = { spot: Spot; order: number; isProse: boolean } | { problem: string };
export type Verify = (citation: AuditorCitation, by: Speaker) => Verified;

function spansOf(text: string, quote: string): Spot["spans"] | undefined {
  const places = [...Array(text.length).keys()].filter((index) => !LOOSE.test(text.charAt(index)));
  const tight = (words: string): string => words.split(LOOSE).join("");
  const whole = tight(text);
  const parts = quote
    .split("\n")
    .flatMap((row) => row.replace(BRIEFS_MARK, "").split(/…|\[redacted\]/))
    .map(tight)
    .filter(Boolean);
  const find = (part: string, from: number): number =>
    whole.includes(part, from) ? whole.indexOf(part, from) : whole.indexOf(part);
  const spans: Spot["spans"] = [];
  let from = 0;
  for (const part of parts) {
    const at = find(part, from);
    if (at === -1) return undefined;
    const last = spans.at(-1);
    const end = (places[at + part.length - 1] ?? 0) + 1;
    if (last && at >= from && /^(?:\[redacted\])?$/.test(whole.slice(from, at))) last[1] = end;
    else spans.push([places[at] ?? 0, end]);
    from = at + part.length;
  }
  return parts.some((part) => part.length >= MIN_QUOTE_CHARS) ? spans : undefined;
}

function isBy({ event: { type }, isHanded }: Said, by: Speaker): boolean {
  if (by === "agent") return type === "prose" || type === "call";
  return by === "anyone" || type === "prompt" || (by === "instruction" && isHanded);
}

/** Reads what stands at the cited lines, and returns the test of one citation. */
export function citationVerifier({ coded, prompt }: Audit, citations: AuditorCitation[]): Verify {
  const { transcript } = coded.session;
  const aliases = citations.some(({ file }) => file) ? fileAliases(readSteps(transcript, "").steps) : [];
  const fileOf = ({ file }: AuditorCitation): string | undefined =>
    !file || file === transcript
      ? undefined
      : /^A\d+$/.test(file)
        ? (aliases[Number(file.slice(1)) - 1] ?? file)
        : file;
  const lines = new Set(citations.map(({ line }) => line));
  const placesOf = (event: SessionEvent): SessionEvent["at"][] =>
    event.type === "result" ? [event.at, event.call.at] : [event.at];
  const found: Said[] = [];
  const ownTurn = { open: false };
  const handedIn = handedTexts();
  let order = 0;
  const take = (event: SessionEvent): void => {
    order += 1;
    if (isAuditsOwn(event, ownTurn)) return;
    if (event.type === "result" && (event.outcome === "denied" || event.outcome === "invalid")) {
      for (const said of found) said.neverRan ||= said.event.type === "call" && said.event.at.id === event.call.at.id;
    }
    const text = placesOf(event).some(({ line }) => lines.has(line)) ? saidIn(event) : undefined;
    const isHanded = handedIn(event) !== undefined;
    if (text !== undefined) found.push({ event, text, order, isHanded });
  };
  readSession(transcript, withPrompt(prompt, take));

  return (citation, by) => {
    const here = found
      .filter(({ event }) =>
        placesOf(event).some(({ line, file }) => line === citation.line && file === fileOf(citation)),
      )
      .map((said) => ({
        ...said,
        spans: spansOf(said.text, citation.quote) ?? spansOf(said.text, redact(citation.quote)),
      }))
      .filter(({ spans }) => spans);
    const said = here.find((each) => isBy(each, by));
    if (here.length === 0) return { problem: `the quote is not on line ${citation.line}` };
    if (!said) return { problem: `the words on line ${citation.line} are not the ${by === "agent" ? by : "user"}'s` };
    if (said.neverRan && by === "agent") return { problem: `the call on line ${citation.line} never ran` };
    const { line, file, id, turn, time } = said.event.at;
    return {
      spot: { line, file, id, turn, time, spans: said.spans ?? [] },
      order: said.order,
      isProse: said.event.type === "prose",
    };
  };
}
