// CommonMark has no tables, so they arrive as a paragraph's lines.

export interface Table {
  /** The index of the header's line. */
  start: number;
  header: string;
  rows: { index: number; text: string; reading: string }[];
}

const DELIMITER = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const BANNED_COLUMN =
  /^(?:❌|🚫)|^(?:instead of|don't|do not|never|avoid|not|wrong|bad|forbidden|banned|rather than)\b/iu;
const CHOSEN_COLUMN = /^✅|^(?:use|do|always|right|good|correct|instead|required|run|replacement|alternative)\b/iu;
const ALLOWED_COLUMN = /^(?:allowed|permitted|ok|may|can|edit(?:able)?)\b/i;
const NO = /^(?:❌|🚫|✗|no\b|never\b)/iu;

function cellsOf(line: string): string[] {
  return (
    line
      .trim()
      .replace(/^\||\|$/g, "")
      .match(/(?:`[^`]*`|[^|])+/g) ?? []
  ).map((cell) => cell.trim());
}

function readingOf(header: string[], cells: string[]): string {
  const banned = header.findIndex((title) => BANNED_COLUMN.test(title));
  const chosen = header.findIndex((title, index) => index !== banned && CHOSEN_COLUMN.test(title));
  const allowed = header.findIndex((title) => ALLOWED_COLUMN.test(title));
  if (banned !== -1 && /\w/.test(cells[banned] ?? "")) {
    const verb = /^(?:never|do not|don't) (\w+)$/i.exec(header[banned] ?? "")?.[1] ?? "";
    return `never ${verb} ${cells[banned]}${chosen === -1 ? "" : `; use ${cells[chosen]}`}`.replace("  ", " ");
  }
  if (allowed > 0 && NO.test(cells[allowed] ?? ""))
    return `never ${/edit/i.test(header[allowed] ?? "") ? "edit " : ""}${cells[0]}`;
  return cells.filter(Boolean).join(": ");
}

export function tableRows(lines: string[]): Table | undefined {
  const delimiter = lines.findIndex((line, index) => index > 0 && DELIMITER.test(line));
  if (delimiter === -1) return undefined;
  const header = cellsOf(lines[delimiter - 1] ?? "");
  const rows = lines.slice(delimiter + 1).map((line, offset) => {
    const cells = cellsOf(line);
    return { index: delimiter + 1 + offset, text: cells.join(" | "), reading: readingOf(header, cells) };
  });
  return { start: delimiter - 1, header: header.join(" | "), rows };
}
