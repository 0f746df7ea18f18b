import { posix } from "node:path";
import { IMPORT_SYNTAXES, type ImportTarget } from "./languages.ts";

/** For each file, the files that import it and the line where they do. */
export type Importers = Map<string, { file: string; line: number }[]>;

export interface Dependent {
  file: string;
  line: number;
  /** The file that it imports there. */
  imports: string;
  /** 1 for a direct import. */
  depth: number;
  /** The file at the start of the chain. */
  origin: string;
}

/** Blanks the lines that are comments, and keeps the numbering. */
function withoutComments(text: string): string {
  return text.replace(/^[ \t]{0,80}(?:\/\/|\/\*|\* ).*/gm, "");
}

function grouped(files: string[], keyOf: (file: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const group = groups.get(keyOf(file));
    if (group) group.push(file);
    else groups.set(keyOf(file), [file]);
  }
  return groups;
}

/** Go's packages, by the path that imports them: their module's name and their folder within it. */
function goPackages(files: string[], read: (file: string) => string): Map<string, string[]> {
  const modules = new Map(
    files
      .filter((file) => posix.basename(file) === "go.mod")
      .map((file) => [posix.dirname(file), /^module (\S+)/m.exec(read(file))?.[1]]),
  );
  const importPath = (folder: string): string =>
    modules.get(folder) ?? (folder === "." ? "" : `${importPath(posix.dirname(folder))}/${posix.basename(folder)}`);
  return grouped(
    files.filter((file) => /(?<!_test)\.go$/.test(file)),
    (file) => importPath(posix.dirname(file)),
  );
}

function resolverFor(files: string[], read: (file: string) => string): (wanted: ImportTarget) => string[] {
  const all = new Set(files);
  const byName = grouped(files, (file) => posix.basename(file));
  const packages = goPackages(files, read);
  const endingWith = (path: string): string[] =>
    (byName.get(posix.basename(path)) ?? []).filter((file) => file.endsWith(`/${path}`));
  return ({ paths, match }) => {
    if (match === "package") return paths.flatMap((path) => packages.get(path) ?? []);
    const exact = paths.find((path) => all.has(path));
    if (exact || !match) return exact ? [exact] : [];
    // Where two files could be meant, naming either might be wrong.
    return paths.map(endingWith).find((found) => found.length === 1) ?? [];
  };
}

export function importersIn(files: string[], read: (file: string) => string): Importers {
  const resolve = resolverFor(files, read);
  const importers: Importers = new Map();
  for (const file of files) {
    const language = IMPORT_SYNTAXES.find(({ extensions }) => extensions.includes(posix.extname(file).slice(1)));
    if (!language) continue;
    const text = withoutComments(read(file));
    let [line, counted] = [1, 0];
    for (const match of text.matchAll(language.pattern)) {
      line += text.slice(counted, match.index).split("\n").length - 1;
      counted = match.index;
      for (const target of language.wanted(match.slice(1), posix.dirname(file)).flatMap(resolve)) {
        if (!importers.has(target)) importers.set(target, []);
        importers.get(target)?.push({ file, line });
      }
    }
  }
  return importers;
}

/** Whatever imports these files, directly or through others, nearest first. It adds to `seen`, and skips what is there. */
export function dependentsOf(files: string[], importers: Importers, seen: Set<string> = new Set()): Dependent[] {
  for (const file of files) seen.add(file);
  const queue = files.map((file) => ({ file, line: 0, imports: "", depth: 0, origin: file }));
  for (const { file: imports, depth, origin } of queue) {
    for (const { file, line } of importers.get(imports) ?? []) {
      if (!seen.has(file)) queue.push({ file, line, imports, depth: depth + 1, origin });
      seen.add(file);
    }
  }
  return queue.slice(files.length);
}
