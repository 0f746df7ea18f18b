import { configMentions } from "../config/files.ts";
import { readUtf8 } from "../platform/files.ts";
import { choicesPath, findProject } from "../platform/project.ts";

/** False only where no rule can be guarded. This runs before every tool call, so it parses nothing. */
export function guardMayBeOn(folder: string): boolean {
  return (
    /:\s*"(?:warn|ask|deny)"/.test(readUtf8(choicesPath(findProject(folder))) ?? "") || configMentions(folder, "guard")
  );
}
