import { withoutFrontMatter } from "../platform/front-matter.ts";
import { shortHash } from "../platform/hash.ts";
import { memoized } from "../platform/memoized.ts";
import { squeeze } from "../platform/text.ts";
import { markdownParser } from "./markdown-parser.ts";

/** A heading and what follows it, up to the next heading. */
export interface Section {
  /** Of its words and the headings above it. Comments, spacing and its place in the file do not count. */
  hash: string;
  heading: string;
  /** 0 for what stands before the first heading. */
  level: number;
  first: number;
  last: number;
}

const HASH_CHARS = 8;

function headingsOf(text: string): { line: number; level: number; title: string }[] {
  const tokens = markdownParser().disable("inline").parse(text, {});
  return tokens.flatMap(({ type, tag, map, level }, index) =>
    type === "heading_open" && level === 0 && map
      ? { line: map[0] + 1, level: Number(tag.slice(1)), title: squeeze(tokens[index + 1]?.content ?? "") }
      : [],
  );
}

export const sectionsOf = memoized((source: string): Section[] => {
  const text = withoutFrontMatter(source);
  const lines = text.split("\n");
  const starts = [{ line: 1, level: 0, title: "" }, ...headingsOf(text)];
  const above: string[] = [];
  return starts.flatMap(({ line, level, title }, index) => {
    const last = (starts[index + 1]?.line ?? lines.length + 1) - 1;
    above.length = level;
    const body = lines.slice(line - 1, last).join("\n");
    const words = squeeze(body.replace(/<!--[\s\S]*?(?:-->|$)/g, ""));
    const hash = shortHash(`${above.filter(Boolean).join(" ")} ${words}`).slice(-HASH_CHARS);
    above[level] = title.replace(/\s*<!--.*/, "");
    return words === "" ? [] : { hash, heading: above[level], level, first: line, last };
  });
});

export function sectionAt(text: string, line: number): Section | undefined {
  return sectionsOf(text).find(({ first, last }) => first <= line && line <= last);
}
