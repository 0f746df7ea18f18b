import { join } from "node:path";
import { readSession } from "../../src/session/read.ts";
import { scratchFolder } from "./scratch.ts";

export const jsonLines = (records) => `${records.map((record) => JSON.stringify(record)).join("\n")}\n`;

/** Reads a file of any format: `of(type)` gives its events of one type, `outcomes` each result in short. */
export function readEvents(path) {
  const events = [];
  const format = readSession(path, (event) => events.push(event));
  const of = (type) => events.filter((event) => event.type === type);
  const outcomes = of("result").map(({ call, outcome }) => `${call.action.command ?? call.tool}: ${outcome}`);
  return { format, events, of, outcomes, runs: of("run").map(({ status }) => status) };
}

/** The same for records, or for a file's whole content. */
export function eventsOf(content) {
  const folder = scratchFolder({ "trace.jsonl": Array.isArray(content) ? jsonLines(content) : content });
  return readEvents(join(folder, "trace.jsonl"));
}
