// Claude Code's own search. test/rulebook/real-host.test.ts holds it to the real program.
import { dirname, join } from "node:path";
import { claudeFolder } from "../../platform/folders.ts";
import { frontMatterPaths } from "../../platform/front-matter.ts";
import {
  MANAGED_FOLDER,
  projectAnswers,
  projectSettingsFiles,
  userSettingsFile,
} from "../../platform/host-settings.ts";
import { asObject, parseJson, stringsIn } from "../../platform/json.ts";
import { library } from "../../platform/libraries.ts";
import { MAX_IMPORT_DEPTH, MAX_WILDCARDS } from "../../platform/limits.ts";
import { memoized } from "../../platform/memoized.ts";
import { type Origin, within } from "../homes.ts";
import type { Binding } from "../rule.ts";
import { DISK, type Tree } from "../tree.ts";
import { enclosingCheckout, type FoundFiles, foldersDownTo } from "./found-files.ts";
import { importsOf } from "./imports.ts";

const LOCAL_NAME = "CLAUDE.local.md";
const OWN_NAMES = ["CLAUDE.md", ".claude/CLAUDE.md", LOCAL_NAME];
const SHARED_NAMES = ["AGENTS.md", ".claude/AGENTS.md"];
const FROM_CLAUDE_FOLDER = /[\\/]\.claude(?:[\\/]rules(?:[\\/].*)?)?$/;

/** How a file was reached, which its imports inherit. */
interface Way {
  origin: Origin;
  binding?: Binding;
  /** Only from a rules folder does `paths:` limit a file. */
  isRule?: boolean;
}

function excludesIn(path: string, tree: Tree): string[] {
  const settings = tree.has(path) ? parseJson(tree.read(path) ?? "") : undefined;
  return stringsIn(asObject(settings).claudeMdExcludes);
}

function excludedBySettings(found: FoundFiles): (path: string) => boolean {
  const { cwd } = found.search;
  const files = [
    join(MANAGED_FOLDER, "managed-settings.json"),
    userSettingsFile(),
    ...(cwd ? projectSettingsFiles(cwd) : []),
  ];
  // Few files have the key, and a tree of the past is slow to ask.
  const globs = files
    .flatMap(
      (path) => found.setting(() => (excludesIn(path, DISK).length > 0 ? excludesIn(path, found.tree) : [])) ?? [],
    )
    .filter((glob) => glob && (glob.match(/\*+|\{/g)?.length ?? 0) <= 2 * MAX_WILDCARDS);
  if (globs.length === 0) return (): boolean => false;
  const matches = library("picomatch")(globs, { dot: true, noextglob: true });
  return (path) => matches(path.replaceAll("\\", "/"));
}

class ClaudeSearch {
  private readonly isExcluded: (path: string) => boolean;
  private readonly approvesOutside = memoized(
    (cwd: string) => this.found.setting(() => projectAnswers(cwd).hasClaudeMdExternalIncludesApproved) === true,
  );

  constructor(private readonly found: FoundFiles) {
    this.isExcluded = excludedBySettings(found);
  }

  /** False where the host would not load it. */
  add(path: string, way: Way, depth: number = 0): boolean {
    if (way.origin !== "managed" && this.isExcluded(path)) return false;
    const file = this.found.add(path, way.origin, way.binding);
    if (!file) return false;
    const globs = way.isRule ? frontMatterPaths(file.text) : undefined;
    if (globs?.some((glob) => glob !== "**")) file.binding = { folder: way.binding?.folder ?? "", globs };
    for (const imported of depth < MAX_IMPORT_DEPTH ? importsOf(this.found.realPath(path), file.text) : []) {
      if (this.mayReach(imported, way)) this.add(imported, way, depth + 1);
    }
    return true;
  }

  addRules(folder: string, way: Way): void {
    for (const path of this.found.tree.filesUnder(folder, (name) => name.endsWith(".md"))) {
      const isLinked = this.found.realPath(path) !== path;
      if (!isLinked || this.mayReach(path, way)) this.add(path, { ...way, isRule: true });
    }
  }

  /** True where the folder has a CLAUDE.md of some kind. */
  addFolder(folder: string, binding?: Binding): boolean {
    const hasOwn = this.addNames(folder, OWN_NAMES, binding);
    this.addRules(join(folder, ".claude", "rules"), { origin: "project", binding });
    return hasOwn;
  }

  addNames(folder: string, names: string[], binding?: Binding): boolean {
    return names.filter((name) => this.add(join(folder, name), { origin: "project", binding })).length > 0;
  }

  /** A project's import or link that leaves the starting folder needs the user's approval. */
  private mayReach(path: string, { origin }: Way): boolean {
    const { cwd = "" } = this.found.search;
    const real = this.found.realPath(path);
    if (origin !== "managed" && this.isExcluded(real)) return false;
    return origin !== "project" || within(cwd, real) !== undefined || this.approvesOutside(cwd);
  }
}

function isInstruction(name: string, folder: string = ""): boolean {
  return /^(?:CLAUDE(?:\.local)?|AGENTS)\.md$/.test(name) || (name.endsWith(".md") && FROM_CLAUDE_FOLDER.test(folder));
}

export function findClaudeFiles(found: FoundFiles): void {
  const { cwd, root } = found.search;
  const search = new ClaudeSearch(found);
  search.add(join(MANAGED_FOLDER, "CLAUDE.md"), { origin: "managed" });
  search.add(join(claudeFolder(), "CLAUDE.md"), { origin: "user" });
  search.addRules(join(claudeFolder(), "rules"), { origin: "user" });
  if (cwd === undefined) return;

  // A worktree has its own copy of what the checkout around it tracks.
  const checkout = enclosingCheckout(cwd) ?? "";
  const isCopied = (folder: string): boolean =>
    within(checkout, folder) !== undefined && within(root, folder) === undefined;
  const above = foldersDownTo(cwd);
  const withOwn = above.filter((folder) =>
    isCopied(folder) ? search.addNames(folder, [LOCAL_NAME]) : search.addFolder(folder),
  );
  const takesShared = withOwn.length === 0;
  for (const folder of above) if (takesShared && !isCopied(folder)) search.addNames(folder, SHARED_NAMES);

  const below = new Set(found.nested(cwd, isInstruction).map((path) => dirname(path).replace(FROM_CLAUDE_FOLDER, "")));
  for (const folder of below) {
    if (!within(cwd, folder)) continue;
    const binding = found.bindingTo(folder);
    if (!search.addFolder(folder, binding) && takesShared) search.addNames(folder, SHARED_NAMES, binding);
  }
}
