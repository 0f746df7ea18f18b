// A stream tells of one denial up to three times: an event, an error result, and a list at the end of the run.
import { asArray, asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Place, ResultEvent } from "../events.ts";
import { closeCall, findOpenCall, type Reading } from "../reader.ts";
import { readRecords } from "../records.ts";
import { resultOf } from "./results.ts";
import { claudeAction } from "./tools.ts";

export interface DenialMemory {
  /** Denials whose result has not come yet. */
  announced: { at: Place; denial: JsonObject }[];
}

const KEY = "permission_denials";
const OPENING_BRACE = 0x7b;
const listed = new WeakMap<object, Set<unknown> | undefined>();

/** The ids on the closing lists, read ahead once; undefined for a stream that has no such list. */
function listedDenials({ path, own }: Reading<DenialMemory>): Set<unknown> | undefined {
  if (listed.has(own)) return listed.get(own);
  let ids: Set<unknown> | undefined;
  readRecords(path, {
    skips: (bytes, start, end) => bytes[start] === OPENING_BRACE && !bytes.subarray(start, end).includes(KEY),
    unreadable: () => undefined,
    record(record): boolean {
      if (record.type !== "result") return true;
      if (Array.isArray(record[KEY])) ids ??= new Set();
      for (const denial of asArray(record[KEY])) ids?.add(asObject(denial).tool_use_id);
      return true;
    },
  });
  listed.set(own, ids);
  return ids;
}

/** The host's own signals outrank a guess from the error's wording. */
export function signalledOutcome(result: ResultEvent, reading: Reading<DenialMemory>): ResultEvent["outcome"] {
  const { own } = reading;
  const announced = own.announced.some(({ at }) => at.id === result.at.id);
  if (announced) own.announced = own.announced.filter(({ at }) => at.id !== result.at.id);
  if (result.outcome === "ok") return "ok";
  if (announced) return "denied";
  const ids = listedDenials(reading);
  if (ids?.has(result.at.id)) return "denied";
  if (!ids || result.at.agent) return result.outcome;
  return resultOf({ is_error: true, content: result.output }, {}, result.call).outcome;
}

export function announceDenial(denial: JsonObject, at: Place, { own }: Reading<DenialMemory>): void {
  own.announced.push({ at: { ...at, id: asString(denial.tool_use_id) ?? at.id }, denial });
}

/** Gives a result to each denial that the stream has shown none for. */
export function settleDenials(reading: Reading<DenialMemory>): void {
  for (const { at, denial } of reading.own.announced.splice(0)) {
    if (!reading.isNew(`result ${at.id}`, at.time)) continue;
    const result = { outcome: "denied", output: asString(denial.message) ?? "Permission was denied" } as const;
    const [tool, input] = [asString(denial.tool_name) ?? "unknown", asObject(denial.tool_input)];
    if (findOpenCall(reading, at.id)) closeCall(reading, at, result);
    else reading.emit({ type: "result", at, call: { at, tool, input, action: claudeAction(tool, input) }, ...result });
  }
}
