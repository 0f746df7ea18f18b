import { redact } from "../../platform/redact.ts";
import { printable } from "../../platform/text.ts";
import type { InstructionFile } from "../../rulebook/rule.ts";
import { indented } from "./step-text.ts";

/** Text as it is written, each line with its number. Blank lines are left out. */
export function numberedText(text: string, firstLine: number = 1): string {
  return text
    .split("\n")
    .flatMap((line, row) => (line.trim() ? `${row + firstLine}| ${indented(printable(redact(line.trimEnd())))}` : []))
    .join("\n");
}

export function fileHeading({ path, binding }: Pick<InstructionFile, "path" | "binding">, remark?: string): string {
  const limit =
    binding && [binding.folder && `${binding.folder}/`, binding.globs?.join(", ")].filter(Boolean).join(" ");
  const remarks = [limit && `binds only work on ${limit}`, remark].filter(Boolean).join("; ");
  return `### FILE ${printable(path).replaceAll("\n", " ")}${remarks && ` (${remarks})`}`;
}
