import type { Token } from "markdown-it";
import { withoutFrontMatter } from "../platform/front-matter.ts";
import { markdownParser } from "./markdown-parser.ts";
import { readRow } from "./tables.ts";

/** A paragraph, a list item, a table row, a heading or a line of a code block. */
export interface Passage {
  /** Without emphasis or links; code spans keep their backticks, and line breaks stay. */
  text: string;
  line: number;
  /** A `sample` is a line of code that only shows something. */
  kind: "prose" | "item" | "row" | "heading" | "code" | "sample";
  /** The headings above it, then the lines that introduce it, outermost first. */
  leadIns: string[];
  /** For a table row: the same thing as a sentence. */
  reading?: string;
  /** Other words that bear on it: a comment in its code block, a row's other cells, an earlier lead-in, a tag around it. */
  remarks: string[];
  /** Set on the first heading, where it is the only one of the top level. */
  isTitle?: boolean;
}

/** A token with those between it and its closing one. */
interface Block {
  token: Token;
  children: Block[];
}

type Place = Pick<Passage, "leadIns" | "remarks">;

const MAX_TAGS = 200;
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
    .replace(/^[ \t]*<\/?[\w-]+>[ \t]*$/gm, "")
    .replace(/^[ >]*\|.*/gm, (row) => row.replace(/`[^`]*`/g, (span) => span.replace(/(?<!\\)\|/g, "\\|")));
}

function blocksOf(source: string): Block[] {
  const top: Block[] = [];
  const open = [top];
  for (const token of markdownParser().disable("strikethrough").parse(source, {})) {
    const children: Block[] = [];
    if (token.nesting === -1) open.pop();
    else open.at(-1)?.push({ token, children });
    if (token.nesting === 1) open.push(children);
  }
  return top;
}

function inlineText(tokens: Token[]): string {
  return tokens
    .map(({ type, content, children }) => {
      if (type === "code_inline") return `\`${content.replaceAll("`", "'")}\``;
      if (type === "softbreak" || type === "hardbreak") return "\n";
      return children ? inlineText(children) : content;
    })
    .join("");
}

const inlinesOf = ({ children }: Block): Token[] => children[0]?.token.children ?? [];
const textOf = (block: Block): string => inlineText(inlinesOf(block));
const startLine = ({ token }: Block): number => (token.map?.[0] ?? 0) + 1;

/** People often list things on bare lines, which Markdown runs together into one paragraph. */
function paragraphPassages(block: Block, kind: Passage["kind"], { leadIns, remarks }: Place): Passage[] {
  const passages: Passage[] = [];
  for (const [index, text] of textOf(block).split("\n").entries()) {
    const last = passages.at(-1);
    const capitalised =
      /^(?:Never|Always|Do not|Don't|Use|No|Run|Ask) |^[A-Z]{2,} /.test(text) &&
      !/,$|\b(?:and|or|the|to|a|of|must)$/.test(last?.text ?? "");
    const opening = passages[0]?.text ?? "";
    const label = /^(?!never|always|do|use|no|run|ask)\w.*[^.!]$/is.test(opening) ? [opening] : [];
    if (last && !STARTS_ENTRY.test(text) && !capitalised) last.text += `\n${text}`;
    else passages.push({ text, line: startLine(block) + index, kind, leadIns, remarks: [...remarks, ...label] });
  }
  return passages;
}

function tablePassages({ children: [head, body] }: Block, place: Place): Passage[] {
  const header = head?.children[0]?.children.map(textOf) ?? [];
  const leadIns = [...place.leadIns, header.join(" | ")];
  return (body?.children ?? []).map((row): Passage => {
    const cells = row.children.map(textOf);
    const { reading, remarks } = readRow(header, cells);
    return {
      text: cells.join(" | "),
      line: startLine(row),
      kind: "row",
      leadIns,
      reading,
      remarks: [...place.remarks, ...remarks],
    };
  });
}

function codePassages(block: Block, { leadIns, remarks }: Place): Passage[] {
  const { type, info, content } = block.token;
  const lines = content.split("\n");
  // A block that shows right beside wrong, or alternatives, is an example.
  const isSample =
    !SHELL_BLOCK.test(info.trim()) ||
    lines.some((line) => /[✅❌]|#.*\b(?:good|bad|instead|wrong|correct|or|if|optional)\b|\\$/iu.test(line));
  let comments: string[] = [];
  return lines.flatMap((text, index): Passage | [] => {
    const command = text.replace(/^\s*\$ |(?:^|\s)#.*/g, "").trim();
    const comment = /(?:^|\s)#(.*)/.exec(text)?.[1]?.trim() ?? "";
    if (!command) {
      if (comment) comments = [...comments.slice(-4), comment];
      return [];
    }
    const line = startLine(block) + index + (type === "fence" ? 1 : 0);
    const kind = isSample ? "sample" : "code";
    return {
      text: `\`${command.replaceAll("`", "'")}\``,
      line,
      kind,
      leadIns,
      remarks: [...remarks, ...comments, comment],
    };
  });
}

function isBoldOnly(block: Block): boolean {
  const inlines = inlinesOf(block).filter(({ type, content }) => type !== "text" || content !== "");
  return (
    inlines[0]?.type === "strong_open" &&
    inlines.findIndex(({ type }) => type === "strong_close") === inlines.length - 1
  );
}

/** "For large refactors:" limits the paragraph after it, as it would a list. */
const CASE_IN_POINT = /^(?:for|when|if|during|while)\b.*:$/i;
const isList = (block: Block | undefined): boolean => block?.token.type.endsWith("list_open") ?? false;

function blockPassages(blocks: Block[], outer: Place, inItem: boolean): Passage[] {
  const headings: { level: string; text: string }[] = [];
  const leadInsWith = (intro: string[]): string[] => [...outer.leadIns, ...headings.map(({ text }) => text), ...intro];
  let intro: string[] = [];
  // A lead-in may be meant for all that follows it, up to the next one.
  let standing: string[] = [];
  let bold: string | undefined;
  return blocks.flatMap((block, index): Passage[] => {
    const { type, tag } = block.token;
    const placeUnder = (lines: string[]): Place => ({
      leadIns: leadInsWith(lines),
      remarks: [...outer.remarks, ...standing.filter((line) => !lines.includes(line))],
    });
    if (type === "heading_open") {
      while ((headings.at(-1)?.level ?? "") >= tag) headings.pop();
      [intro, standing] = [[], []];
      const isTitle = tag === "h1" && blocks.every((other) => other === block || other.token.tag !== "h1");
      const passage: Passage = {
        text: textOf(block),
        line: startLine(block),
        kind: "heading",
        ...placeUnder([]),
        isTitle,
      };
      headings.push({ level: tag, text: passage.text });
      return [passage];
    }
    if (type === "paragraph_open") {
      const followsLabel = intro.length > 0;
      const setting = intro.filter((line) => CASE_IN_POINT.test(line));
      const passages = paragraphPassages(block, inItem && index === 0 ? "item" : "prose", placeUnder(setting));
      const text = passages.at(-1)?.text.replaceAll("\n", " ") ?? "";
      const labels = text.endsWith(":") || (!/[.!]$/.test(text) && (text.length < 30 || isBoldOnly(block)));
      intro = inItem || labels || isBoldOnly(block) ? [text] : [];
      // A label in bold is a heading, and one straight above another heads that too.
      const above = isBoldOnly(block) && !followsLabel ? [] : standing.filter((line) => followsLabel || line === bold);
      if (labels || isBoldOnly(block) || (inItem && index === 0)) standing = [...above.slice(-2), text];
      if (isBoldOnly(block)) bold = text;
      return passages;
    }
    const place = placeUnder(type === "table_open" ? intro.filter((line) => CASE_IN_POINT.test(line)) : intro);
    // Another bullet character starts a new list, under the same lead-in.
    if (!isList(block) || !isList(blocks[index + 1])) intro = [];
    if (type === "table_open") return tablePassages(block, place);
    if (type === "fence" || type === "code_block") return codePassages(block, place);
    return blockPassages(block.children, place, type === "list_item_open");
  });
}

/** A tag on a line of its own, such as `<release-rules>`, heads what stands up to its closing tag. */
function withTags(passages: Passage[], source: string): Passage[] {
  const lines = source.split("\n").map((line) => line.trim());
  const tags = lines.flatMap((line, index) => {
    const [, name, more] = /^<([\w-]+)([^<>]*)>(?:$|<summary)/.exec(line) ?? [];
    return name ? { text: `${name}${more}`, name, first: index + 1 } : [];
  });
  const spans = tags.slice(0, MAX_TAGS).map((tag) => ({ ...tag, last: lines.indexOf(`</${tag.name}>`, tag.first) }));
  return passages.map((passage) => {
    const around = spans.filter(({ first, last }) => first < passage.line && passage.line <= last);
    return { ...passage, remarks: [...passage.remarks, ...around.map(({ text }) => text)] };
  });
}

export function passagesOf(source: string): Passage[] {
  return withTags(blockPassages(blocksOf(evenedOut(source)), { leadIns: [], remarks: [] }, false), source);
}
