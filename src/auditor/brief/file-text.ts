import { redact } from "../../platform/redact.ts";
import { printable } from "../../platform/text.ts";
import type { InstructionFile } from "../../rulebook/rule.ts";
import { indented } from "./step-text.ts";

/** A file as it is written, each line with its number. Blank lines, and those that `shows` refuses, are left out. */
export function numberedText(text: string, shows: (line: number) => boolean = () => true): string {
  return text
    .split("\n")
    .flatMap((line, row) =>
      line.trim() && shows(row + 1) ? `${row + 1}| ${indented(printable(redact(line.trimEnd())))}` : [],
    )
    .join("\n");
}

export function fileHeading({ path, binding }: Pick<InstructionFile, "path" | "binding">, remark?: string): string {
  const limit =
    binding && [binding.folder && `${binding.folder}/`, binding.globs?.join(", ")].filter(Boolean).join(" ");
  const remarks = [limit && `binds only work on ${limit}`, remark].filter(Boolean).join("; ");
  return `### FILE ${printable(path).replaceAll("\n", " ")}${remarks && ` (${remarks})`}`;
}
