// Newer hosts report each thing that a script did. Where one does not, the script's text and output stand in.
import { asNumber, asObject, asString, type JsonObject, parseJson } from "../../platform/json.ts";
import { clipMiddle } from "../../platform/text.ts";
import { UNKNOWN } from "../../shell/program.ts";
import type { Result } from "../endings.ts";
import type { Action, Place } from "../events.ts";
import { closeCall, openCall, type Reading } from "../reader.ts";
import type { Dialect } from "./commands.ts";
import type { Output } from "./outputs.ts";
import { holdProcess, type ProcessMemory, readPoll, releaseBefore } from "./processes.ts";
import { scriptCalls } from "./script-calls.ts";
import { codexAction } from "./tools.ts";

interface Step {
  tool: string;
  input: JsonObject;
  action: Action;
  conditional: boolean;
}

interface Script {
  at: Place;
  /** Undefined where the text could not be read. */
  steps?: Step[];
  /** The kinds of work that the host has reported of it. */
  reported: Action["type"][];
  output: string;
  /** The id under which it can be waited for, once it has outlasted its call. */
  cell?: string;
}

export interface ScriptMemory extends ProcessMemory {
  dialect: Dialect;
  /** The script that is running. */
  script?: Script;
  usesScripts?: boolean;
  /** Whether this host has been seen to report a script's commands. */
  reportsCommands?: boolean;
}

type ScriptReading = Reading<ScriptMemory>;

export const SCRIPT_TOOL = "exec";
const MAX_OUTPUT_CHARS = 100_000;

function isLegible({ action }: Step): boolean {
  if (action.type === "shell") return action.command !== "" && !action.command.startsWith(UNKNOWN);
  return action.type !== "change" || action.changes.length > 0;
}

/** Returns what the script's own call does: nothing, where each of its steps can be a call of its own. */
export function beginScript(source: string, at: Place, { own }: ScriptReading): Action {
  const steps = scriptCalls(source)?.map((call) => ({
    ...call,
    action: codexAction(call.tool, call.input, own.dialect),
  }));
  own.usesScripts = true;
  own.script = { at, steps, reported: [], output: "" };
  return { type: steps?.every(isLegible) ? "bookkeeping" : "other" };
}

export function noteReported({ type }: Action, { own }: ScriptReading): void {
  if (type === "shell") own.reportsCommands = true;
  if (own.script && !own.script.reported.includes(type)) own.script.reported.push(type);
}

/** A command's whole result, where the script printed that and not only its output. */
function printedResults(output: string): Output[] {
  return output.split("\n").flatMap((line): Output[] => {
    const fields = asObject(line.startsWith('{"') ? parseJson(line) : undefined);
    const [text, exitCode, process] = [
      asString(fields.output),
      asNumber(fields.exit_code),
      asNumber(fields.session_id),
    ];
    if (text === undefined) return [];
    if (exitCode !== undefined) return [{ result: { outcome: exitCode ? "failed" : "ok", output: text, exitCode } }];
    return process === undefined
      ? []
      : [{ result: { outcome: "ok", output: text, partial: true }, process: `${process}` }];
  });
}

const isCommand = ({ tool, action }: Step): boolean => action.type === "shell" || tool === "write_stdin";

function outputOf(step: Step, { steps = [], output }: Script, printed: Output[], ending: Result): Output {
  const commands = steps.filter(isCommand);
  const paired = printed.length === commands.length && !commands.some(({ conditional }) => conditional);
  const own = paired ? printed[commands.indexOf(step)] : undefined;
  if (own) return own;
  const alone = steps.filter((each) => each.action.type !== "bookkeeping" || isCommand(each)).length === 1;
  if (alone && (ending.outcome === "denied" || (ending.outcome === "failed" && !isCommand(step))))
    return { result: ending };
  const reached = !step.conditional && (ending.outcome === "ok" ? alone || !ending.partial : false);
  // Any other tool throws where it fails; a command only returns its exit code.
  if (reached && !isCommand(step) && !ending.partial) return { result: { outcome: "ok", output: "" } };
  const shown = commands.length === 1 ? output : "";
  return { result: { outcome: "ok", output: shown, partial: true, unrecorded: reached ? "outcome" : "start" } };
}

function emitStep(step: Step, at: Place, output: Output, end: Place, reading: ScriptReading): void {
  const { tool, input, action } = step;
  releaseBefore(action, reading);
  openCall(reading, { at, tool, input, action });
  const ended = { ...end, id: at.id };
  if (action.type === "shell" && output.process) holdProcess(output.process, ended, output.result.output, reading);
  else if (tool === "write_stdin")
    closeCall(reading, ended, readPoll(String(input.session_id), output, ended, reading));
  else closeCall(reading, ended, output.result);
}

/** Gives the running script's unreported steps as calls. Without an `ending`, the session went on while it ran. */
export function settleScript(reading: ScriptReading, end?: Place, ending?: Result): void {
  const { own } = reading;
  const { script } = own;
  if (!script) return;
  own.script = undefined;
  const { at, steps, reported } = script;
  const unreported = (steps ?? []).filter(({ action }) => !reported.includes(action.type));
  const isRead = (step: Step): boolean => isLegible(step) && !(own.reportsCommands && step.action.type === "shell");
  const printed = printedResults(script.output);
  for (const [index, step] of unreported.entries()) {
    if (!isRead(step) || (step.action.type === "bookkeeping" && !isCommand(step))) continue;
    const output = outputOf(step, script, printed, ending ?? { outcome: "ok", output: "", partial: true });
    emitStep(step, { ...at, id: `${at.id}.${index + 1}` }, output, end ?? at, reading);
  }
  if ((steps ? !unreported.every(isRead) : reported.length === 0) && ending?.outcome !== "denied") {
    reading.emit({ type: "gap", at, kind: "unclear-result", detail: `what the script ${at.id} ran is not recorded` });
  }
}

/** Takes the output of the script's own call, or of a wait for it. */
export function readScriptOutput({ result, cell }: Output, at: Place, reading: ScriptReading): void {
  const { script } = reading.own;
  if (!script) return;
  script.output = clipMiddle(`${script.output}\n${result.output}`.trimStart(), MAX_OUTPUT_CHARS);
  script.cell = cell;
  if (!cell) settleScript(reading, at, result);
}

export function waitsForScript(tool: string, input: JsonObject, { script }: ScriptMemory): boolean {
  return tool === "wait" && script?.cell !== undefined && String(input.cell_id) === script.cell;
}
