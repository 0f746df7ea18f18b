import { commentOpener } from "./file-types.ts";

/** One line of a program, taken apart well enough to tell a call from a mention of it. */
export interface CodeLine {
  text: string;
  /** With comments removed and strings emptied. */
  code: string;
  comment: string;
  strings: string[];
}

const QUOTED = `"(?:\\\\.|[^"\\\\\\n])*"|'(?:\\\\.|[^'\\\\\\n])*'`;
const BLOCK = "/\\*[\\s\\S]*?(?:\\*/|$(?![\\s\\S]))|<!--[\\s\\S]*?-->|^[ \\t]*\\*(?: .*|/|)$";
const TRIPLE = `"""[\\s\\S]*?"""|'''[\\s\\S]*?'''`;

const TOKENS: Record<string, RegExp> = {
  "//": new RegExp(
    `(//.*|${BLOCK})|(${TRIPLE}|(?<=[=(,] ?)/(?:\\\\.|[^/\\\\\\n]){1,200}/|\`(?:\\\\[\\s\\S]|[^\`\\\\])*\`|${QUOTED})`,
    "gm",
  ),
  "#": new RegExp(`((?<![\\w$])#.*|^[ \\t]*(?:${TRIPLE}))|(${TRIPLE}|${QUOTED})`, "gm"),
  "--": new RegExp(`(--.*|${BLOCK})|(${QUOTED})`, "gm"),
};

// A longer line is minified or data.
const MAX_LINE_CHARS = 2000;

export function codeLines(source: string, path: string): CodeLine[] {
  const texts = source.split("\n").map((text) => (text.length > MAX_LINE_CHARS ? "" : text));
  const lines: CodeLine[] = texts.map((text) => ({ text, code: "", comment: "", strings: [] }));
  const text = texts.join("\n");
  let row = 0;
  const spread = (piece: string, put: (line: CodeLine, part: string) => void): void => {
    piece.split("\n").forEach((part, index) => {
      if (index > 0) row += 1;
      const line = lines[row];
      if (line) put(line, part);
    });
  };
  const asCode = (line: CodeLine, part: string): void => {
    line.code += part;
  };
  let from = 0;
  for (const { 0: token, 1: comment, index } of text.matchAll(TOKENS[commentOpener(path)] ?? /$^/g)) {
    spread(text.slice(from, index), asCode);
    spread(token, (line, part) => {
      if (comment !== undefined) line.comment += part;
      else {
        line.strings.push(part);
        line.code += '""';
      }
    });
    from = index + token.length;
  }
  spread(text.slice(from), asCode);
  return lines;
}

/** The lines that a change brings in: those of `added` that `removed` did not have. */
export function newLines(lines: CodeLine[], removed: string): CodeLine[] {
  const old = new Set(removed.split("\n").map((line) => line.trim()));
  return lines.filter(({ text }) => text.trim() !== "" && !old.has(text.trim()));
}
