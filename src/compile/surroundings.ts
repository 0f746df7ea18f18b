// What the project's commands really run. Without it, `make check` cannot be known to include the linter.
import { basename, dirname, join } from "node:path";
import { listFolder } from "../platform/files.ts";
import { asObject, parseJson } from "../platform/json.ts";
import { findProject } from "../platform/project.ts";
import { clipMiddle } from "../platform/text.ts";
import { readableInProject } from "../rulebook/documents.ts";
import { within } from "../rulebook/homes.ts";
import { DISK } from "../rulebook/tree.ts";

const TASK_FILES =
  /^(?:package\.json|composer\.json|(?:GNU)?[Mm]akefile|[Jj]ustfile|Taskfile\.ya?ml|\.?mise\.toml|tox\.ini|\.?lefthook\.ya?ml|\.pre-commit-config\.yaml)$/;
const HOOK_FOLDERS = [".husky", ".githooks"];
const GIT_HOOKS = /^(?:pre-commit|commit-msg|prepare-commit-msg|pre-push)$/;
const MAX_FILES = 16;
const MAX_CHARS = 3000;

function essence(path: string, text: string): string {
  if (!path.endsWith(".json")) return text;
  const { scripts, "lint-staged": staged, hooks } = asObject(parseJson(text));
  return (scripts ?? hooks) ? JSON.stringify({ scripts, "lint-staged": staged, hooks }) : "";
}

/** Scripts and hooks, nearest the root first. */
export function scriptFiles(root: string): { path: string; text: string }[] {
  const { gitFolder } = findProject(root);
  const hookFolders = [
    ...HOOK_FOLDERS.map((name) => join(root, name)),
    ...(gitFolder ? [join(gitFolder, "hooks")] : []),
  ];
  const paths = [
    ...hookFolders.flatMap((folder) =>
      listFolder(folder).flatMap((name) => (GIT_HOOKS.test(name) ? join(folder, name) : [])),
    ),
    join(root, ".claude", "settings.json"),
    ...DISK.filesUnder(root, (name) => TASK_FILES.test(name)),
  ];
  return paths
    .slice(0, 4 * MAX_FILES)
    .map((path) => ({
      path: within(root, path) ?? join(basename(dirname(path)), basename(path)),
      text: clipMiddle(essence(path, readableInProject(path, root) ?? ""), MAX_CHARS),
    }))
    .filter(({ text }) => text !== "")
    .slice(0, MAX_FILES);
}
