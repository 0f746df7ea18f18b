import { asArray, asNumber, asObject, asString, type JsonObject, parseJson } from "../platform/json.ts";
import { BOUNDS_VARIABLE, judgeCall } from "./gate.ts";

type Blocked = { block: true; reason: string } | undefined;

interface PiExtensionApi {
  on(event: "tool_call", handler: (call: { toolName: string; input: JsonObject }) => Blocked): void;
}

/** Runs inside Pi. Without bounds it allows nothing. */
export function gatePi(pi: PiExtensionApi): void {
  const given = asObject(parseJson(process.env[BOUNDS_VARIABLE] ?? ""));
  const readable = asArray(given.readable).flatMap((path) => asString(path) ?? []);
  const bounds = { readable, maxCalls: asNumber(given.maxCalls) ?? 0 };
  let number = 0;
  pi.on("tool_call", ({ toolName, input }) => {
    number += 1;
    const verdict = judgeCall({ tool: toolName, path: input.path, pattern: input.pattern, number }, bounds);
    if ("refusal" in verdict) return { block: true, reason: verdict.refusal };
    input.path = verdict.path;
    return undefined;
  });
}
