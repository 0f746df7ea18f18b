// Patterns come from models and from cloned repositories, so they run on an engine that cannot backtrack.
import type { RE2JS } from "re2js";
import { errorMessage } from "../../platform/errors.ts";
import { library } from "../../platform/libraries.ts";
import { memoized } from "../../platform/memoized.ts";
import { neededText } from "./needed-text.ts";

const MAX_PROGRAM_SIZE = 5000;

const compiled = memoized((source: string): RE2JS => {
  const engine = library("re2js").RE2JS;
  return engine.compile(source, engine.MULTILINE | engine.LOOKBEHINDS);
});

const mayMatch = memoized(neededText);

/** Why the pattern cannot be used, if so. */
export function regexFault(source: string): string | undefined {
  try {
    return compiled(source).programSize() > MAX_PROGRAM_SIZE ? "is too large a pattern" : undefined;
  } catch (error) {
    return `is not a pattern that matches in linear time (no lookahead or backreference): ${errorMessage(error)}`;
  }
}

export function regexTest(source: string, text: string): boolean {
  return mayMatch(source)(text) && compiled(source).test(text);
}

/** The lines that match, each taken alone. */
export function matchingLines(source: string, text: string): string[] {
  return mayMatch(source)(text) ? text.split("\n").filter((line) => regexTest(source, line)) : [];
}

/** The first match, and the index of the line on which it starts. */
export function regexFind(source: string, text: string): { text: string; row: number } | undefined {
  if (!regexTest(source, text)) return undefined;
  const matcher = compiled(source).matcher(text);
  if (!matcher.find()) return undefined;
  const found = matcher.group() ?? "";
  const start = matcher.start() + found.length - found.trimStart().length;
  return { text: found.trim(), row: text.slice(0, start).split("\n").length - 1 };
}
