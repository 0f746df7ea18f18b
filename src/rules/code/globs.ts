import picomatch from "picomatch";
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
  return bare === "" ? (): boolean => false : picomatch([anchored, `${anchored}/**`], { dot: true, noextglob: true });
}

const matcherOf = memoized(compile);
const composed = memoizedLast((path: string) => path.normalize("NFC"));

/** Whether a path, relative to the rule's folder, is among those that the globs name. */
export function matchesGlobs(globs: readonly string[], path: string): boolean {
  return globs.some((glob) => matcherOf(glob)(composed(path)));
}
