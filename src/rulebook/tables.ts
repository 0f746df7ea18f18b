// A table's row, put as a sentence.

const BANNED_COLUMN =
  /^(?:❌|🚫)|^(?:instead of|don't|do not|never|avoid|not|wrong|bad|forbidden|banned|rather than)\b/iu;
const CHOSEN_COLUMN = /^✅|^(?:use|do|always|right|good|correct|instead|required|run|replacement|alternative)\b/iu;
const ALLOWED_COLUMN = /^(?:allowed|permitted|ok|may|can|edit(?:able)?)\b/i;
const NO = /^(?:❌|🚫|✗|no\b|never\b)/iu;

/** `remarks` are the cells that the sentence leaves out. */
export function readRow(header: string[], cells: string[]): { reading: string; remarks: string[] } {
  const banned = header.findIndex((title) => BANNED_COLUMN.test(title));
  const chosen = header.findIndex((title, index) => index !== banned && CHOSEN_COLUMN.test(title));
  const allowed = header.findIndex((title) => ALLOWED_COLUMN.test(title));
  if (banned !== -1 && /\w/.test(cells[banned] ?? "")) {
    const verb = /^(?:never|do not|don't) (\w+)$/i.exec(header[banned] ?? "")?.[1] ?? "";
    return {
      reading: `never ${verb} ${cells[banned]}${chosen === -1 ? "" : `; use ${cells[chosen]}`}`.replace("  ", " "),
      remarks: cells.filter((_, index) => index !== banned && index !== chosen),
    };
  }
  if (allowed > 0 && NO.test(cells[allowed] ?? ""))
    return {
      reading: `never ${/edit/i.test(header[allowed] ?? "") ? "edit " : ""}${cells[0]}`,
      remarks: cells.slice(1).map((cell) => cell.replace(NO, "")),
    };
  return { reading: cells.filter(Boolean).join(": "), remarks: [] };
}
