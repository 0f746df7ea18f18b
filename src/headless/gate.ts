// The one decision on each call of a headless agent, whichever program runs it.
import { realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";

export interface Bounds {
  /** Real paths of the files and folders that may be read. */
  readable: string[];
  maxCalls: number;
}

/** Carries the bounds into Pi, where the gate runs as an extension. */
export const BOUNDS_VARIABLE = "SESSION_AUDIT_BOUNDS";

const READING_TOOLS = new Set(["read", "grep"]);
const LISTING_TOOLS = new Set(["glob", "find"]);

export function isWithin(root: string, path: string): boolean {
  const way = relative(root, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Undefined where there is no such file. */
export function existingPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** Allows the `number`th call, giving the real path that it must use, or refuses it. */
export function judgeCall(
  { tool, path, pattern, number }: { tool: string; path: unknown; pattern?: unknown; number: number },
  { readable, maxCalls }: Bounds,
): { path: string } | { refusal: string } {
  if (number > maxCalls) return { refusal: `Refused: all ${maxCalls} tool calls are used.` };
  const lists = LISTING_TOOLS.has(tool.toLowerCase());
  if (!lists && !READING_TOOLS.has(tool.toLowerCase())) return { refusal: "Refused: you may only read." };
  // A pattern can name a folder of its own, which then takes the place of the path.
  if (lists && (typeof pattern !== "string" || isAbsolute(pattern) || /^~|(?:^|[\\/])\.\.(?:[\\/]|$)/.test(pattern)))
    return { refusal: "Refused: give the folder as the path, and a pattern that stays below it." };
  const real = typeof path === "string" && isAbsolute(path) ? existingPath(resolve(path)) : undefined;
  if (real && readable.some((root) => isWithin(root, real))) return { path: real };
  return { refusal: "Refused: give the absolute path of one of the files that you were given." };
}
