// Finds instruction files where each agent finds them.
import { findClaudeFiles } from "./discover/claude.ts";
import { findCodexFiles } from "./discover/codex.ts";
import { FoundFiles, type Search } from "./discover/found-files.ts";
import { findPiFiles } from "./discover/pi.ts";
import type { InstructionFile } from "./rule.ts";

const FINDERS = { claude: findClaudeFiles, codex: findCodexFiles, pi: findPiFiles };

export type Agent = keyof typeof FINDERS;

export function discoverInstructions(search: Search & { agent?: Agent }): {
  files: InstructionFile[];
  warnings: string[];
} {
  const found = new FoundFiles(search);
  FINDERS[search.agent ?? "claude"](found);
  return found;
}
