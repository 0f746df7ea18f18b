import { basename, join } from "node:path";
import { fromHome } from "../../platform/folders.ts";
import { enclosingCheckout, type FoundFiles, foldersDownTo } from "./found-files.ts";

const NAMES = ["AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"];

/** One file from each folder down to the starting one, and none from below it. */
export function findPiFiles(found: FoundFiles): void {
  const { cwd, root } = found.search;
  const users = found.firstIn(fromHome(process.env.PI_CODING_AGENT_DIR || ".pi/agent"), NAMES);
  if (users) found.add(users, "user");
  if (cwd === undefined) return;
  // A worktree's file takes the place of its namesake in the checkout around it.
  const [checkout, own] = [enclosingCheckout(cwd), found.firstIn(root, NAMES)];
  const replaced = checkout && own && join(checkout, basename(own));
  for (const folder of foldersDownTo(cwd)) {
    const path = found.firstIn(folder, NAMES);
    if (path && path !== replaced) found.add(path, "project");
  }
}
