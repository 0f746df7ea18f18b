import { library } from "../../platform/libraries.ts";
import { MAX_WILDCARDS } from "../../platform/limits.ts";
import { memoized, memoizedLast } from "../../platform/memoized.ts";

function compile(glob: string): (path: string) => boolean {
  // Each wildcard in a name multiplies the ways to try a path.
  if (
    glob.split("/").some((name) => (name.match(/\*+|[{(]/g)?.length ?? 0) > MAX_WILDCARDS) ||
    glob.split("**").length > MAX_WILDCARDS
  )
    return (): boolean => false;
  const bare = glob
    .normalize("NFC")
    .replace(/^\.?\//, "")
    .replace(/\/$/, "");
  // As in .gitignore: a name with no slash inside is found at any depth, and a folder holds all below it.
  const anchored = bare.includes("/") || /^\.?\//.test(glob) ? bare : `**/${bare}`;
  if (bare === "") return (): boolean => false;
  // Most paths lack a name that the glob spells out, and then it need not be compiled.
  const names = bare.includes("|") ? [] : (/^[\w./*-]*/.exec(bare)?.[0].match(/\w+/g) ?? []);
  let matches: ((path: string) => boolean) | undefined;
  return (path): boolean => {
    if (!names.every((name) => path.includes(name))) return false;
    matches ??= library("picomatch")([anchored, `${anchored}/**`], { dot: true, noextglob: true });
    return matches(path);
  };
}

const matcherOf = memoized(compile);
const composed = memoizedLast((path: string) => path.normalize("NFC"));

/** Whether a path, relative to the rule's folder, is among those that the globs name. */
export function matchesGlobs(globs: readonly string[], path: string): boolean {
  return globs.some((glob) => matcherOf(glob)(composed(path)));
}
