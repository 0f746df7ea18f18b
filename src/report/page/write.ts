import { fileFault, UserError } from "../../platform/errors.ts";
import { writeAtomic } from "../../platform/files.ts";
import { realPath } from "../../platform/project.ts";

/** Refuses a name that is no page's, so that a slip such as `--html session.jsonl` destroys nothing. */
export function pagePath(name: string): string {
  if (!/\.html?$/i.test(name))
    throw new UserError(`${name} is not a page's name`, "Give --html a name that ends in .html");
  return realPath(name);
}

/** Only its owner can read it, since it quotes transcripts. */
export function writePage(path: string, page: string): void {
  try {
    writeAtomic(path, page, 0o600);
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${fileFault(error)}`, "Give --html another path");
  }
}
