// "Implement plan.md", or a command that says "follow references/steps.md", makes that text the user's instruction.
import { isDocument } from "../rules/code/file-types.ts";
import type { SessionEvent } from "../session/events.ts";

/** The brief has the instruction files whole already, and the others instruct nobody. */
const LEFT_OUT = /^(?:claude|agents|readme|changelog)\b/;

export interface HandedText {
  name: string;
  text: string;
}

const namesIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*/gu) ?? [];

function textIn(event: SessionEvent): HandedText | undefined {
  if (event.type === "notice" && event.source === "skill" && event.name) return { name: event.name, text: event.text };
  if (event.type !== "result" || event.outcome !== "ok") return undefined;
  const { action } = event.call;
  if (action.type !== "read" || !isDocument(action.path)) return undefined;
  // The host numbers the lines of a file that it shows.
  return { name: action.path, text: event.output.replace(/^ *\d+[\t→]/gm, "") };
}

/** Given each event in order, it gives the documents and skills that the user's words name, or that those name. */
export function handedTexts(): (event: SessionEvent) => HandedText | undefined {
  const named = new Set<string>();
  // Once the agent has written in a file, its words may be the agent's own.
  const changed = new Set<string>();
  const note = (text: string): void => {
    for (const name of namesIn(text)) named.add(name);
  };
  return (event) => {
    if (event.type === "call" && event.call.action.type === "change")
      for (const { path } of event.call.action.changes) changed.add(path);
    if (event.at.agent) return undefined;
    if (event.type === "prompt") note(`${event.command ?? ""} ${event.text}`);
    const found = textIn(event);
    const name = found && namesIn(found.name).at(-1);
    if (!found || !name || !named.has(name) || LEFT_OUT.test(name) || changed.has(found.name)) return undefined;
    note(found.text);
    return found;
  };
}
