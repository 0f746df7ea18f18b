// A rollout's outputs carry no error flag: the outcome is in a header whose form changed between versions.
import { asNumber, asObject, asString, parseJson } from "../../platform/json.ts";
import { textOf } from "../claude/content.ts";
import type { Result } from "../endings.ts";
import type { Call } from "../events.ts";

export interface Output {
  result: Result;
  /** The id under which a command that is still running can be polled. */
  process?: string;
  /** The same for a script. */
  cell?: string;
}

const REFUSED = /\brejected\b|\breject command\b|blocked by (?:policy|\w+ hook)|approval (?:policy|request|was)/i;
const MALFORMED =
  /^(?:unsupported (?:custom tool )?call|failed to parse function arguments|invalid (?:patch|arguments))/i;
const FAULT =
  /^(?:\w+ (?:verification )?failed\b|tool call (?:error|failed)|execution error|err(?:or)?:|failed (?:to|in sandbox)|unable to)/i;
const HEADER =
  /^(?:Exit code: |Wall time|Chunk ID: |Command: |Process (?:exited|running)|Script (?:completed|failed|running|terminated))/;
const OUTPUT_MARK = "\nOutput:\n";
const CUT = /^(?:Warning: truncated output|Total output lines: )|…\d+ (?:tokens|chars) truncated…/m;

function exited(exitCode: number, output: string): Result {
  return { outcome: exitCode === 0 ? "ok" : "failed", output, exitCode, ...(CUT.test(output) && { partial: true }) };
}

function headed(text: string): Output {
  const mark = text.indexOf(OUTPUT_MARK);
  const [header, output] = mark === -1 ? [text, ""] : [text.slice(0, mark), text.slice(mark + OUTPUT_MARK.length)];
  const code = /^(?:Exit code:|Process exited with code) (-?\d+)$/m.exec(header)?.[1];
  if (code) return { result: exited(Number(code), output) };
  if (header.startsWith("Script failed")) {
    const error = output.split("Script error:").at(-1)?.trim() ?? "";
    return { result: { outcome: REFUSED.test(error) ? "denied" : "failed", output: error } };
  }
  const process = /^Process running with session ID (\d+)/m.exec(header)?.[1];
  const partial = process !== undefined || /^Script (?:running|terminated)/.test(header);
  const cell = /^Script running with cell ID (\S+)/.exec(header)?.[1];
  return { result: { outcome: "ok", output, ...(partial && { partial }) }, process, cell };
}

/** Without a header, a command or a patch did not get as far as running. Other tools may say anything. */
function bare(output: string, call: Call | undefined): Result {
  const type = call?.action.type;
  if (MALFORMED.test(output)) return { outcome: "invalid", output };
  if (/^aborted\b|^Wall time: .*\naborted/.test(output)) return { outcome: "failed", output, partial: true };
  const acts = type === "shell" || type === "change";
  const faulted = FAULT.test(output);
  if ((acts || faulted) && REFUSED.test(output.split("\n", 1)[0] ?? "")) return { outcome: "denied", output };
  if (!faulted) return { outcome: "ok", output, ...(type === "shell" && { partial: true }) };
  const neverBegan = type === "shell" && !output.startsWith("failed in sandbox");
  return { outcome: neverBegan ? "invalid" : "failed", output };
}

export function readOutput(value: unknown, call: Call | undefined): Output {
  const text = textOf(asObject(value).content ?? value);
  const wrapped = asObject(text.startsWith("{") ? parseJson(text) : undefined);
  const exitCode = asNumber(asObject(wrapped.metadata).exit_code);
  if (exitCode !== undefined) return { result: exited(exitCode, asString(wrapped.output) ?? "") };
  if (HEADER.test(text) && !/^Wall time: .*\naborted/.test(text)) return headed(text);
  if (wrapped.isError === true || asObject(value).success === false)
    return { result: { outcome: "failed", output: text } };
  return { result: bare(text, call) };
}
