import { printable } from "../platform/text.ts";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

// Colour travels as private marks, so that every real escape sequence can be removed on the way out.
const OPEN = `\uE000${Math.random().toString(36).slice(2)}`;
const MARKS = new RegExp(`${OPEN}(\\d+);`, "g");

export function paint(colour: keyof typeof CODES, text: string): string {
  return `${OPEN}${CODES[colour]};${text}${OPEN}0;`;
}

/** GitHub's runner obeys a line that begins with `::` or holds `##[`. An invisible character parts them. */
export function withoutCommands(text: string): string {
  return text.replace(/^[^\S\n]*:(?=:)|#(?=#\[)/gm, "$&\u2060");
}

function write(stream: NodeJS.WriteStream, text: string): void {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const shown = printable(text).replace(MARKS, coloured ? "\x1b[$1m" : "");
  stream.write(`${stream === process.stderr || process.env.GITHUB_ACTIONS ? withoutCommands(shown) : shown}\n`);
}

/** All text for people goes through here: no control character from a transcript reaches the terminal. */
export function print(text: string): void {
  write(process.stdout, text);
}

/** For another program to read: byte for byte, unless a terminal would show it. */
export function printExact(text: string): void {
  process.stdout.write(process.stdout.isTTY ? printable(text) : text);
}

export function warn(text: string): void {
  write(process.stderr, `session-audit: ${text}`);
}

export function printJson(value: unknown): void {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(
    `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]|#(?=#\[)/g, escaped)}\n`,
  );
}

/** Prints `value` as JSON where the user asked for that, else what `render` makes of it. */
export function respond<T>(options: { json?: boolean }, value: T, render: (value: T) => string): void {
  if (options.json) printJson(value);
  else print(render(value));
}

/** Columns padded to their widest cell. Numbers go to the right. */
export function table(header: string[], rows: (string | number)[][]): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => printable(String(cell)).replace(/\s+/g, " ")));
  const width = (cell: string | undefined): number => cell?.replace(MARKS, "").length ?? 0;
  const widths = header.map((_, column) => cells.reduce((most, row) => Math.max(most, width(row[column])), 0));
  const lines = cells.map((row) =>
    row
      .map((cell, column) => {
        const padding = " ".repeat((widths[column] ?? 0) - width(cell));
        return typeof rows[0]?.[column] === "number" ? padding + cell : cell + padding;
      })
      .join("  ")
      .trimEnd(),
  );
  return [paint("dim", lines[0] ?? ""), ...lines.slice(1)].join("\n");
}
