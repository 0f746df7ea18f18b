import { type Node, Parser } from "commonmark";
import { withoutFrontMatter } from "../platform/front-matter.ts";
import { tableRows } from "./tables.ts";

/** A paragraph, a list item, a table row, a heading or a line of a code block. */
export interface Passage {
  /** Without emphasis or links; code spans keep their backticks, and line breaks stay. */
  text: string;
  line: number;
  kind: "prose" | "item" | "row" | "heading" | "code";
  /** The headings above it, then the lines that introduce it, outermost first. */
  leadIns: string[];
  /** For a table row: the same thing as a sentence. */
  reading?: string;
}

const MAX_NESTING = 20;
const MAX_LINE_CHARS = 5000;
const SHELL_BLOCK = /^(?:sh|bash|zsh|shell|console|text|)$/;
const STARTS_ENTRY = /^(?:[❌✅🚫⛔✗✘✓✔👍👎]|(?:do|don't|good|bad|wrong|right|never|always):)/iu;
const CODE_OR_COMMENT = /^ {0,3}(```|~~~)[\s\S]*?^ {0,3}\1|`[^`\n]*`|(<!--[\s\S]*?(?:-->|$(?![\s\S])))/gm;

/** Evens out what editors and people vary, without moving any line. */
function evenedOut(source: string): string {
  return withoutFrontMatter(source)
    .replace(new RegExp(`^(.{${MAX_LINE_CHARS}}).+`, "gm"), "$1")
    .replace(CODE_OR_COMMENT, (whole, _fence, comment?: string) => (comment ? comment.replace(/[^\n]/g, "") : whole))
    .replace(/(?<=^> ?)\[!\w+\]/gm, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(/\u200b|\ufe0f/g, "")
    .replace(/^([ \t]*)[•◦▪‣·●○–—][ \t]+/gm, "$1- ")
    .replace(/^[ \t]*<\/?[\w-]+>[ \t]*$/gm, "");
}

function inlineText(parent: Node): string {
  let text = "";
  const walker = parent.walker();
  for (let step = walker.next(); step; step = walker.next()) {
    const { type, literal } = step.node;
    if (type === "code") text += `\`${literal?.replaceAll("`", "'")}\``;
    else if (type === "softbreak" || type === "linebreak") text += "\n";
    else if (type === "text" || type === "html_inline") text += literal;
  }
  return text;
}

const startLine = (node: Node): number => node.sourcepos[0][0];

/** People often list things on bare lines, which Markdown runs together into one paragraph. */
function paragraphPassages(node: Node, kind: Passage["kind"], leadIns: string[]): Passage[] {
  const lines = inlineText(node).split("\n");
  const table = tableRows(lines);
  const passages: Passage[] = [];
  lines.slice(0, table?.start).forEach((text, index) => {
    const last = passages.at(-1);
    const capitalised =
      /^(?:Never|Always|Do not|Don't|Use|No|Run|Ask) |^[A-Z]{2,} /.test(text) &&
      !/,$|\b(?:and|or|the|to|a|of|must)$/.test(last?.text ?? "");
    if (last && !STARTS_ENTRY.test(text) && !capitalised) last.text += `\n${text}`;
    else passages.push({ text, line: startLine(node) + index, kind, leadIns });
  });
  const rows = table?.rows.map(
    ({ index, ...row }): Passage => ({
      ...row,
      line: startLine(node) + index,
      kind: "row",
      leadIns: [...leadIns, table.header],
    }),
  );
  return [...passages, ...(rows ?? [])];
}

function codePassages(node: Node, leadIns: string[]): Passage[] {
  if (!SHELL_BLOCK.test(node.info ?? "")) return [];
  const lines = (node.literal ?? "").split("\n");
  // A block that shows right beside wrong, or alternatives, is an example.
  if (lines.some((line) => /[✅❌]|#.*\b(?:good|bad|instead|wrong|correct|or|if|optional)\b|\\$/iu.test(line)))
    return [];
  return lines.flatMap((line, index): Passage | [] => {
    const command = line.replace(/^\s*\$ |(?:^|\s)#.*/g, "").trim();
    const first = startLine(node) + (node.info === null ? 0 : 1);
    return command ? { text: `\`${command.replaceAll("`", "'")}\``, line: first + index, kind: "code", leadIns } : [];
  });
}

function introduces(node: Node, text: string): boolean {
  const boldOnly = node.firstChild?.type === "strong" && !node.firstChild.next;
  return text.endsWith(":") || boldOnly || (text.length < 30 && !/[.!]$/.test(text));
}

/** "For large refactors:" limits the paragraph after it, as it would a list. */
const CASE_IN_POINT = /^(?:for|when|if|during|while)\b.*:$/i;

function blockPassages(parent: Node, outer: string[], depth: number): Passage[] {
  const groups: Passage[][] = [];
  const headings: { level: number; text: string }[] = [];
  let intro: string[] = [];
  for (let node = parent.firstChild; node && depth < MAX_NESTING; node = node.next) {
    const above = [...outer, ...headings.map(({ text }) => text)];
    if (node.type === "heading") {
      const { level } = node;
      const text = inlineText(node);
      while ((headings.at(-1)?.level ?? 0) >= level) headings.pop();
      groups.push([
        { text, line: startLine(node), kind: "heading", leadIns: [...outer, ...headings.map((each) => each.text)] },
      ]);
      headings.push({ level, text });
      intro = [];
    } else if (node.type === "paragraph") {
      const setting = intro.filter((line) => CASE_IN_POINT.test(line));
      const kind = parent.type === "item" && !node.prev ? "item" : "prose";
      const passages = paragraphPassages(node, kind, [...above, ...setting]);
      const text = passages.at(-1)?.text.replaceAll("\n", " ") ?? "";
      groups.push(passages);
      intro = parent.type === "item" || introduces(node, text) ? [text] : [];
    } else {
      groups.push(
        node.type === "code_block"
          ? codePassages(node, [...above, ...intro])
          : blockPassages(node, [...above, ...intro], depth + 1),
      );
      // Another bullet character starts a new list, under the same lead-in.
      if (node.type !== "list" || node.next?.type !== "list") intro = [];
    }
  }
  return groups.flat();
}

export function passagesOf(source: string): Passage[] {
  return blockPassages(new Parser().parse(evenedOut(source)), [], 0);
}
