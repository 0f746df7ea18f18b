import { isAbsolute, join, relative } from "node:path";
import { UserError } from "../../platform/errors.ts";
import { isFile, isFolder } from "../../platform/files.ts";
import { plainPath } from "../../platform/portable-path.ts";
import { type Project, realPath } from "../../platform/project.ts";

// Each wildcard can multiply the time that a failing match takes.
const MAX_WILDCARDS = 5;

type FileTest = (file: string) => boolean;

/** A path as the user typed it in `cwd`, from the project's root. */
export function typedPath({ worktree }: Project, cwd: string, typed: string): string {
  const path = plainPath(typed.replace(/^@/, ""));
  const full = isAbsolute(path) ? path : join(cwd, path);
  if (!isAbsolute(path) && !isFile(full) && !isFolder(full)) return path;
  return plainPath(relative(worktree, realPath(full)));
}

async function globTest(pattern: string): Promise<FileTest> {
  if ((pattern.match(/\*+|\{/g) ?? []).length > MAX_WILDCARDS) {
    throw new UserError(`${pattern} has more than ${MAX_WILDCARDS} wildcards`, "Use a simpler pattern");
  }
  const { default: picomatch } = await import("picomatch");
  // Brackets and parentheses are parts of folder names in several web frameworks.
  const escaped = pattern.replace(/[[\]()|+!"]/g, "\\$&");
  const matcher = picomatch.makeRe(pattern.includes("/") ? escaped : `**/${escaped}`, { dot: true, noextglob: true });
  return (file) => matcher.test(file);
}

/**
 * Tells the files that a pattern names. A glob starts at the root. A path is that file or folder where one is known,
 * else any that ends with it, in any letter case: `auth/a.ts` finds `src/auth/a.ts` and never `src/oauth/a.ts`.
 */
export async function fileTest(pattern: string, known: { files: string[] }[]): Promise<FileTest> {
  if (/[*?{]/.test(pattern)) return globTest(pattern);
  const [folder, tail] = [`${pattern}/`, `/${pattern.toLowerCase()}/`];
  const isExact: FileTest = (file) => pattern === "." || file === pattern || file.startsWith(folder);
  const isTail: FileTest = (file) => `/${file.toLowerCase()}/`.includes(tail);
  return known.some(({ files }) => files.some(isExact)) ? isExact : isTail;
}

export async function selectFiles(pattern: string, known: { files: string[] }[]): Promise<Set<string>> {
  const isNamed = await fileTest(pattern, known);
  return new Set(known.flatMap(({ files }) => files.filter(isNamed)));
}
