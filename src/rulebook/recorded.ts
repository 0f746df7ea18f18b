import { posix } from "node:path";
import { frontMatterPaths } from "../platform/front-matter.ts";
import { resolvePortable } from "../platform/portable-path.ts";
import type { LoadedInstructions } from "../session/events.ts";
import { homeOf, type Origin, within } from "./homes.ts";
import type { InstructionFile } from "./rule.ts";
import { DISK } from "./tree.ts";

/** The host also loads notes that the agent wrote for itself. Those are not the user's rules. */
const ORIGINS = new Map<string, Origin>([
  ["Managed", "managed"],
  ["User", "user"],
  ["Project", "project"],
  ["Local", "project"],
]);

interface Places {
  /** The project's root as the transcript spells it, and on this machine. */
  sessionRoot: string;
  root?: string;
  configuratorPath?: string;
}

function readQuietly(path: string): string | undefined {
  try {
    return DISK.has(path) ? DISK.read(path) : undefined;
  } catch {
    // The file only lends line numbers; the record's own will do.
    return undefined;
  }
}

/** A transcript's record of a loaded file, beside the file as it is now. */
export function recordedFile(loaded: LoadedInstructions, nested: boolean, places: Places): InstructionFile[] {
  const origin = ORIGINS.get(loaded.origin);
  if (!origin) return [];
  const { sessionRoot, root = sessionRoot, configuratorPath } = places;
  const relative = within(sessionRoot, resolvePortable(sessionRoot, loaded.path));
  const path = relative === undefined ? loaded.path : `${root}/${relative}`;
  const text = loaded.content.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const globs = loaded.globs ?? (nested ? frontMatterPaths(text) : undefined);
  const folder = nested && relative ? posix.dirname(relative).replace(/(?:^|\/)\.claude(?:\/.*)?$|^\.$/, "") : "";
  const binding = globs || folder ? { folder, globs } : undefined;
  return [{ ...homeOf(path, origin, root, configuratorPath), text, onDisk: readQuietly(path), binding }];
}
