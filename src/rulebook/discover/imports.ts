import { homedir } from "node:os";
import { dirname, extname, resolve } from "node:path";
import { keptResult } from "../../platform/kept-results.ts";
import { memoized } from "../../platform/memoized.ts";
import { markdownParser } from "../markdown-parser.ts";

/** The host imports code and data too, but their lines are not rules. It does not import .mdx or .mdc. */
const PROSE = new Set(["", ".md", ".txt", ".rst", ".adoc", ".org"]);

/** The runs of plain text: code and markup import nothing. */
function plainRuns(markdown: string): string[] {
  // A backslash keeps a space in a path, and stops an `@`.
  const parser = markdownParser("commonmark").enable("table").disable("escape");
  return parser.parse(markdown, {}).flatMap(({ type, content, children }) => {
    if (type === "html_block" && content.startsWith("<!--")) return content.replace(/<!--[\s\S]*?(?:-->|$)/g, "");
    return (children ?? []).flatMap((child) => (child.type === "text" ? child.content : []));
  });
}

const mentionsIn = memoized(
  keptResult("imports", (text: string) =>
    plainRuns(text).flatMap((run) => run.match(/(?<=(?:^|\s)@)(?:\\ |\S)+/g) ?? []),
  ),
);

/** The files of prose that the file at `from` imports with `@path`. */
export function importsOf(from: string, text: string): string[] {
  if (!text.includes("@")) return [];
  return mentionsIn(text)
    .map((written) => written.replaceAll("\\ ", " ").replace(/#.*|[.,;:)]$/, ""))
    .map((written) => resolve(dirname(from), written.replace(/^~(?=\/)/, homedir)))
    .filter((path) => PROSE.has(extname(path).toLowerCase()));
}
