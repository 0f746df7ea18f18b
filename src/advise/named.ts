// The paths and commands that an instruction file names.

import { memoized } from "../platform/memoized.ts";
import { passagesOf } from "../rulebook/markdown.ts";

export interface Named {
  /** A code span, or a line of a code block. */
  code: string;
  line: number;
  isSpan: boolean;
}

export const codeIn = memoized((source: string): Named[] =>
  passagesOf(source).flatMap(({ text, line, kind }) =>
    [...text.matchAll(/`([^`\n]+)`/g)].map(({ 1: code = "", index }) => ({
      code,
      line: line + text.slice(0, index).split("\n").length - 1,
      isSpan: kind !== "code" && kind !== "sample",
    })),
  ),
);

/** A word that is written as a relative path, without `./` or a closing slash. A bare name may be anything. */
export function pathIn(word: string): string | undefined {
  const isPath = word.includes("/") && /^[\w.][\w@./+-]*$/.test(word) && !word.split("/").includes("..");
  return (isPath && word.replace(/^\.\/|\/$/g, "")) || undefined;
}
