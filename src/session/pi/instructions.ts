// Pi 1 records its system prompt in named sections. A later system message holds those that changed, null if gone.
import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Place } from "../events.ts";
import type { Reading } from "../reader.ts";

const OPENING = /^<project_instructions path="(.*)">\n/gm;
const CLOSING = "\n</project_instructions>";
const USERS_OWN = /[\\/]\.pi[\\/]agent[\\/][^\\/]+$/;

export function readPiInstructions(message: JsonObject, at: Place, { state, emit }: Reading<unknown>): void {
  const sections = asObject(message.sections);
  const isWholePrompt = state.turn === 0 && "preamble" in sections && "cwd" in sections;
  if (!isWholePrompt && !("project_context" in sections)) return;
  const context = asString(sections.project_context) ?? "";
  const files = [...context.matchAll(OPENING)].map(({ 0: opening, 1: path = "", index }, number, all) => {
    const rest = context.slice(index + opening.length, all[number + 1]?.index);
    return { path, origin: USERS_OWN.test(path) ? "User" : "Project", content: rest.split(CLOSING)[0] ?? "" };
  });
  // A layout that we do not know says nothing, and the files on disk stand.
  if (files.length > 0 || context === "") emit({ type: "instructions", at, complete: true, files });
}
