// A quote as a place in the transcript, so that it can be kept without its text.
import * as z from "zod/mini";
import { redact, redactedStringsIn } from "../platform/redact.ts";
import { printable } from "../platform/text.ts";
import type { SessionEvent } from "../session/events.ts";
import { withPrompt } from "../session/given-prompt.ts";
import { readSession } from "../session/read.ts";

export const spotSchema = z.object({
  line: z.int(),
  file: z.optional(z.string()),
  id: z.string(),
  turn: z.int(),
  time: z.optional(z.string()),
  /** Where each piece of the quote begins and ends in what was said. With none, it is the opening. */
  spans: z.array(z.tuple([z.int(), z.int()])),
});

export type Spot = z.output<typeof spotSchema>;

/** What an event says, as a model is shown it. */
export function saidIn(event: SessionEvent): string | undefined {
  const shown = (text: string): string => printable(redact(text));
  if (event.type === "prompt") return shown(`${event.command ? `/${event.command} ` : ""}${event.text}`);
  if (event.type === "prose" || event.type === "notice") return shown(event.text);
  if (event.type === "call") return shown(redactedStringsIn(event.call.input).join(" ") || event.call.tool);
  return event.type === "result" ? shown(event.output) : undefined;
}

function quoteAt({ spans }: Spot, said: string): string {
  return spans.length > 0 ? spans.map(([from, to]) => said.slice(from, to)).join("…") : said;
}

/** The quote and today's place of each spot that this transcript has. A fork has only some. */
export function readSpots(
  transcript: string,
  prompt: string | undefined,
  spots: Spot[],
): Map<Spot, { at: SessionEvent["at"]; quote: string }> {
  const found = new Map<Spot, { at: SessionEvent["at"]; quote: string }>();
  const ids = new Set(spots.map(({ id }) => id));
  const take = (event: SessionEvent): void => {
    const said = ids.has(event.at.id) ? saidIn(event) : undefined;
    if (said === undefined) return;
    // A call and its result may share an id, and then the line tells them apart.
    for (const spot of spots.filter(({ id }) => id === event.at.id)) {
      const isBetter = !found.has(spot) || (found.get(spot)?.at.line !== spot.line && event.at.line === spot.line);
      if (isBetter) found.set(spot, { at: event.at, quote: quoteAt(spot, said) });
    }
  };
  if (spots.length > 0) readSession(transcript, withPrompt(prompt, take));
  return found;
}
