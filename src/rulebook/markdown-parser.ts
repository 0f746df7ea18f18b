import type { MarkdownIt } from "markdown-it";
import { library } from "../platform/libraries.ts";

/** Twenty lists, each of which takes two levels. A quote takes one. */
const MAX_DEPTH = 40;

/** At its own limit on nesting the library drops the rest of the file, so lines that lie too deep are passed over first. */
export function markdownParser(preset: "default" | "commonmark" = "default"): MarkdownIt {
  const parser = new (library("markdown-it"))(preset, { html: true, maxNesting: MAX_DEPTH + 3 });
  parser.block.ruler.before("table", "too-deep", (state, line) => {
    if (state.level <= MAX_DEPTH) return false;
    state.line = line + 1;
    return true;
  });
  return parser;
}
