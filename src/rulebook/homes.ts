import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { claudeFolder } from "../platform/folders.ts";
import { pathWithin, resolvePortable } from "../platform/portable-path.ts";
import { realPath } from "../platform/project.ts";
import type { InstructionFile } from "./rule.ts";

export type Home = Pick<InstructionFile, "path" | "scope" | "scopeBasis">;
export type Origin = "managed" | "user" | "project";

export function within(folder: string, path: string): string | undefined {
  return folder === "" ? undefined : pathWithin(resolvePortable("", folder), resolvePortable("", path));
}

function displayPath(path: string, root: string): string {
  const fromHome = within(homedir(), path);
  return within(root, path) || (fromHome ? `~/${fromHome}` : path);
}

/** The file that a rule cites. */
export function citedFile(shown: string, root: string): string {
  return shown.startsWith("~/") ? join(homedir(), shown.slice(2)) : resolve(root, shown);
}

/** Whether the project is the repository in which the user keeps their own rules. */
function isConfigurator(root: string, configuratorPath: string | undefined): boolean {
  if (configuratorPath) return realPath(configuratorPath.replace(/^~(?=\/|$)/, homedir())) === root;
  const userRules = realPath(join(claudeFolder(), "CLAUDE.md"));
  return within(root, homedir()) === undefined && within(root, userRules) !== undefined;
}

/** A rule's scope follows its home. */
export function homeOf(path: string, origin: Origin, root: string, configuratorPath?: string): Home {
  const shown = displayPath(path, root);
  const home = (scope: Home["scope"], scopeBasis: string): Home => ({ path: shown, scope, scopeBasis });
  if (origin === "user") return home("configurator", `the rule is in the user's own ${shown}`);
  if (origin === "managed" || within(root, path) === undefined) {
    return home("configurator", `${shown} is neither the user's nor the project's, so the default was applied`);
  }
  if (isConfigurator(root, configuratorPath))
    return home("configurator", "the rule is in the configurator's repository");
  return home("project", `the rule is in the project's ${shown}`);
}
