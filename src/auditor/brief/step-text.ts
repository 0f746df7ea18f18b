import { clip, clipMiddle, squeeze } from "../../platform/text.ts";
import { SIZES } from "./sizes.ts";
import type { DigestStep } from "./steps.ts";

/** Names a place as a model cites it: `L12`, or `A2:L7` in a sub-agent's file. */
export type Cite = (place: { line: number; file?: string }) => string;

// The host's Read tool cuts longer lines.
const ROW = /.{1,1800}(?: |$)|.{1,1800}/gmu;

/** The sub-agents' files in the order that they appear: the first is A1. */
export function fileAliases(steps: DigestStep[]): string[] {
  return [...new Set(steps.flatMap(({ file }) => file ?? []))];
}

export function citing(files: string[]): Cite {
  return ({ line, file }) =>
    file ? `${files.includes(file) ? `A${files.indexOf(file) + 1}` : file}:L${line}` : `L${line}`;
}

/** Every line but the first is indented, so that a transcript's text can never pose as a part of the brief. */
export function indented(text: string): string {
  return (text.match(ROW) ?? []).join("\n  ");
}

/** A run's verdict stands at its end. */
function withEnd(output: string, chars: number): string {
  const head = Math.round(chars / 3);
  return output.length <= chars
    ? output
    : clip(output, head) + output.slice(head - chars).replace(/^[\udc00-\udfff]/, "");
}

export function stepText(step: DigestStep, cite: Cite, scale: number): string {
  const { kind, label, result } = step;
  const text = kind === "user" ? step.text : clipMiddle(step.text, Math.round(SIZES[kind].text * scale));
  const head = `${cite(step)} ${label}: ${indented(text)}`;
  if (!result || (result.ending === "ok" && !result.output)) return head;
  const chars = Math.round(
    scale * (result.ending === "ok" ? SIZES[kind].output : Math.max(SIZES[kind].output, SIZES.call.output)),
  );
  const output = kind === "look" && result.ending === "ok" ? clip(result.output, chars) : withEnd(result.output, chars);
  const place = result.line === undefined ? "" : `${cite({ ...step, line: result.line })} `;
  return `${head}\n  ⇒ ${place}${result.ending}${output && `: ${indented(output)}`}`;
}

/** A step in one short line. */
export function stepLine(step: DigestStep, cite: Cite, chars: number): string {
  const { kind, label, text, result } = step;
  const shown =
    kind === "edit" || kind === "patch"
      ? (text.match(/^(?:edit|write|create|delete) \S+$/gm)?.join(", ") ?? text)
      : text;
  const ending = result && result.ending !== "ok" ? ` ⇒ ${result.ending}` : "";
  return `${cite(step)} ${label}: ${clipMiddle(squeeze(shown), chars)}${ending}`;
}
