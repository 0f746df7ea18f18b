import { resolvePortable } from "../platform/portable-path.ts";

/** As people and other tools may write it: with backslashes or a leading `./`. */
export function plainPath(path: string): string {
  return resolvePortable("", path.replaceAll("\\", "/"));
}
