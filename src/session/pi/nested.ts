// A Pi tool can call other tools. Its result lists those calls and how they ended, without their output.
import { asArray, asObject, asString, isObject, type JsonObject } from "../../platform/json.ts";
import type { Result } from "../endings.ts";
import type { Call, Place } from "../events.ts";
import { piAction, piResult } from "./tools.ts";

function resultOf(record: JsonObject, call: Call): Result {
  if (record.status === "error") return piResult({ output: record.error }, true, call);
  return { outcome: "ok", output: "", ...(record.status !== "ok" && { partial: true, unrecorded: "outcome" }) };
}

/** The calls that can be read, and whether they are all that were made. */
export function nestedCallsOf(nested: JsonObject, at: Place): { calls: [Call, Result][]; complete: boolean } {
  const records = asArray(nested.calls).map(asObject);
  const calls = records.flatMap((record, index): [Call, Result][] => {
    const [tool, input] = [asString(record.name), record.arguments];
    if (!tool || !isObject(input)) return [];
    const id = asString(record.id) ?? `${at.id}/${index + 1}`;
    const call = { at: { ...at, id }, tool, input, action: piAction(tool, input) };
    return [[call, resultOf(record, call)]];
  });
  return { calls, complete: nested.complete !== false && calls.length === records.length };
}
