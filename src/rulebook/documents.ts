// The project's documents that instruction files point to. The host does not load them, but they can hold rules.
import { dirname, join, resolve } from "node:path";
import { realPath } from "../platform/project.ts";
import { homeOf, within } from "./homes.ts";
import type { InstructionFile } from "./rule.ts";
import { DISK, type Tree } from "./tree.ts";

const MAX_DOCUMENTS = 40;
const PATH_BOUNDARY = /[\s`'"()[\]<>|*@#,;:]+/;

export interface LinkedDocument extends InstructionFile {
  linkedFrom: { path: string; line: number };
}

function* pathsIn(text: string): Generator<{ written: string; line: number }> {
  for (const [row, line] of text.split("\n").entries()) {
    if (!/\.md/i.test(line)) continue;
    for (const word of line.split(PATH_BOUNDARY)) {
      const written = word.replace(/[.!?]$/, "");
      if (/\.mdx?$/i.test(written)) yield { written, line: row + 1 };
    }
  }
}

export function readableInProject(path: string, root: string, tree: Tree = DISK): string | undefined {
  try {
    // A link in a cloned repository must not bring a file from elsewhere into a brief.
    return tree.has(path) && within(root, tree.realPath?.(path) ?? realPath(path)) !== undefined
      ? tree.read(path)
      : undefined;
  } catch {
    return undefined;
  }
}

export function linkedDocuments(files: InstructionFile[], root: string, tree: Tree = DISK): LinkedDocument[] {
  const found: LinkedDocument[] = [];
  const seen = new Set(files.map(({ path }) => resolve(root, path)));
  for (const file of files.filter(({ path }) => !/^[~/]/.test(path))) {
    for (const { written, line } of pathsIn(file.text)) {
      for (const path of [resolve(root, dirname(file.path), written), join(root, written)]) {
        const text = seen.has(path) || found.length >= MAX_DOCUMENTS ? undefined : readableInProject(path, root, tree);
        seen.add(path);
        if (text === undefined || files.some((known) => known.text === text)) continue;
        const linkedFrom = { path: file.path, line };
        found.push({ ...homeOf(path, "project", root), text, binding: file.binding, linkedFrom });
      }
    }
  }
  return found;
}
