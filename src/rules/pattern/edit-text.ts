import { memoizedLast } from "../../platform/memoized.ts";
import type { ChangeAct } from "../../session/acts.ts";
import { codeLines } from "../code/lines.ts";
import { listOf } from "./moment.ts";
import { regexFind } from "./regex.ts";
import type { Fields } from "./schema.ts";

/** Lines to match, beside the lines as they were written. */
interface Lines {
  matched: string;
  written: string[];
}

interface EditText {
  added: Lines;
  removed: string;
  code?: Lines;
}

/** The lines of `text` that `other` lacks; the rest are blank, so that rows keep their place. */
function only(text: string, other: string): string[] {
  const shared = new Set(other.split("\n").map((line) => line.trim()));
  return text.split("\n").map((line) => (shared.has(line.trim()) ? "" : line));
}

const textOf = memoizedLast(({ added = "", removed = "" }: ChangeAct): EditText => {
  const written = only(added, removed);
  return { added: { matched: written.join("\n"), written }, removed: only(removed, added).join("\n") };
});

function codeOf(change: ChangeAct): Lines {
  const text = textOf(change);
  const { written } = text.added;
  text.code ??= {
    written,
    matched: codeLines(change.added ?? "", change.path)
      .map(({ code }, row) => (written[row] ? code : ""))
      .join("\n"),
  };
  return text.code;
}

export function removedText(change: ChangeAct): string {
  return textOf(change).removed;
}

/** The first new line that `added`, or with comments and strings taken out `code`, matches. */
export function addedMatch(
  change: ChangeAct,
  field: "added" | "code",
  fields: Fields,
): { line: string; text: string } | undefined {
  for (const source of listOf(fields[field])) {
    const { matched, written } = field === "added" ? textOf(change).added : codeOf(change);
    const found = regexFind(source, matched);
    if (found) return { line: written[found.row] ?? "", text: found.text };
  }
  return undefined;
}
