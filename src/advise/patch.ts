// Edits as a unified diff that `git apply` takes. Nothing here writes.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isFile } from "../platform/files.ts";
import { realPath } from "../platform/project.ts";
import { citedFile, within } from "../rulebook/homes.ts";
import type { Edit } from "./advice.ts";

const CONTEXT = 3;

/** The file's lines with their own ends. None where git would count or read them otherwise than we do. */
function linesOnDisk(file: string): string[] | undefined {
  const bytes = isFile(file) ? readFileSync(file) : Buffer.alloc(0);
  const text = bytes.toString();
  if (!isUtf8(bytes) || /\0|\r(?!\n)/.test(text)) return undefined;
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

const marked = (mark: string, line: string): string =>
  mark + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`);

/** A file under two names is edited once, and two additions in one place share their opening. */
function joined(edits: Edit[]): Edit[] {
  const byPlace = new Map<string, Edit>();
  for (const edit of edits) {
    const place = `${edit.first} ${edit.last}`;
    const earlier = byPlace.get(place)?.lines ?? [];
    byPlace.set(place, { ...edit, lines: [...earlier, ...edit.lines.filter((line) => !earlier.includes(line))] });
  }
  return [...byPlace.values()];
}

/** Edits whose surroundings touch share a hunk. */
function hunksOf(edits: Edit[]): Edit[][] {
  const hunks: Edit[][] = [];
  for (const edit of edits.toSorted((a, b) => a.first - b.first || a.last - b.last)) {
    const open = hunks.at(-1);
    if (open && edit.first - (open.at(-1)?.last ?? 0) <= 2 * CONTEXT + 1) open.push(edit);
    else hunks.push([edit]);
  }
  return hunks;
}

function diffOf(old: string[], edits: Edit[]): string {
  const end = old[0]?.endsWith("\r\n") ? "\r\n" : "\n";
  let shift = 0;
  const hunks = hunksOf(joined(edits)).map((hunk) => {
    const start = Math.max(0, (hunk[0]?.first ?? 1) - 1 - CONTEXT);
    const body: [mark: string, line: string][] = [];
    const take = (mark: string, lines: string[]): void => {
      for (const line of lines) body.push([mark, line]);
    };
    let at = start;
    for (const { first, last, lines } of hunk) {
      take(" ", old.slice(at, first - 1));
      const [mark, before = "\n"] = body.at(-1) ?? [];
      // A last line with no end needs one before anything can follow it.
      if (mark === " " && !before.endsWith("\n")) body.splice(-1, 1, ["-", before], ["+", before + end]);
      take("-", old.slice(first - 1, last));
      take(
        "+",
        lines.map((line) => line + end),
      );
      at = last;
    }
    take(" ", old.slice(at, at + CONTEXT));
    const [had = 0, has = 0] = ["+", "-"].map((other) => body.filter(([mark]) => mark !== other).length);
    const heading = `@@ -${start + Math.sign(had)},${had} +${start + shift + Math.sign(has)},${has} @@\n`;
    shift += has - had;
    return heading + body.map(([mark, line]) => marked(mark, line)).join("");
  });
  return hunks.join("");
}

export function overlap(a: Edit, b: Edit): boolean {
  return a.path === b.path && a.first <= b.last && b.first <= a.last;
}

/** None where a file is outside the project, or is not saved as UTF-8. */
export function patchOf(root: string, edits: Edit[]): string | undefined {
  // git changes no file through a link.
  const placed = edits.map((edit) => ({ ...edit, path: within(realPath(root), realPath(citedFile(edit.path, root))) }));
  const diffs = [...new Set(placed.map(({ path }) => path))].map((path) => {
    const old = path ? linesOnDisk(join(root, path)) : undefined;
    if (!path || !old || /[\p{Cc}"]/u.test(path)) return undefined;
    const own = placed.flatMap((edit) => (edit.path === path ? { ...edit, path } : []));
    return `--- ${isFile(join(root, path)) ? `a/${path}` : "/dev/null"}\n+++ b/${path}\n${diffOf(old, own)}`;
  });
  return diffs.length === 0 || diffs.includes(undefined) ? undefined : diffs.join("");
}
