// Finds instruction files where the host finds them.
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { errorMessage } from "../platform/errors.ts";
import { claudeFolder } from "../platform/folders.ts";
import { frontMatterPaths } from "../platform/front-matter.ts";
import { MAX_IMPORT_DEPTH, MAX_INSTRUCTION_FILES, MAX_SEARCHED_FOLDERS } from "../platform/limits.ts";
import { realPath } from "../platform/project.ts";
import { homeOf, type Origin, within } from "./homes.ts";
import type { Binding, InstructionFile } from "./rule.ts";
import { DISK, type Tree } from "./tree.ts";

export type Agent = "claude" | "codex" | "pi";

export interface Search {
  /** The folder that the agent was started in, and the top of its project. Without them, only the user's files count. */
  cwd?: string;
  root: string;
  agent?: Agent;
  configuratorPath?: string;
  tree?: Tree;
}

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};
const CLAUDE_NAMES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];

function importsIn(text: string): string[] {
  const prose = text.replace(/^ {0,3}(```|~~~)[\s\S]*?^ {0,3}\1|`[^`\n]*`|<!--[\s\S]*?-->/gm, "");
  return [...prose.matchAll(/(?:^|\s)@((?:\\ |[^\s`*])+)/g)].map(([, path = ""]) =>
    path.replaceAll("\\ ", " ").replace(/#.*|[.,;:)]$/, ""),
  );
}

class FoundFiles {
  readonly files: InstructionFile[] = [];
  readonly warnings: string[] = [];
  private readonly seen = new Set<string>();
  private readonly tree: Tree;

  constructor(private readonly search: Search) {
    this.tree = search.tree ?? DISK;
  }

  add(path: string, origin: Origin, binding?: Binding, depth: number = 0): void {
    if (!this.tree.has(path) || this.seen.has(realPath(path))) return;
    this.seen.add(realPath(path));
    if (this.seen.size === MAX_INSTRUCTION_FILES + 1)
      this.warnings.push(`Only the first ${MAX_INSTRUCTION_FILES} instruction files are read`);
    if (this.seen.size > MAX_INSTRUCTION_FILES) return;
    try {
      const text = this.tree.read(path) ?? "";
      const globs = /[\\/]rules[\\/]/.test(path) ? frontMatterPaths(text) : undefined;
      const bound = globs ? { folder: binding?.folder ?? "", globs } : binding;
      this.files.push({
        ...homeOf(path, origin, this.search.root, this.search.configuratorPath),
        text,
        binding: bound,
      });
      if (depth < MAX_IMPORT_DEPTH && (this.search.agent ?? "claude") === "claude")
        this.addImports(path, text, origin, bound, depth);
    } catch (error) {
      this.warnings.push(`${errorMessage(error)}. Its rules are not checked`);
    }
  }

  /** The host asks before it loads a project's import from outside the project, and we cannot know the answer. */
  private addImports(from: string, text: string, origin: Origin, binding: Binding | undefined, depth: number): void {
    for (const written of importsIn(text)) {
      const path = resolve(dirname(from), written.replace(/^~(?=\/)/, homedir()));
      const { root } = this.search;
      const leaves =
        origin === "project" && within(root, from) !== undefined && within(root, realPath(path)) === undefined;
      if (!leaves && /(?:\.(?:mdx?|mdc|markdown|txt)|[\\/][^./\\]+)$/i.test(path))
        this.add(path, origin, binding, depth + 1);
    }
  }

  addRulesFolder(folder: string, origin: Origin, binding?: Binding): void {
    for (const path of this.tree.filesUnder(folder, (name) => /\.md$/i.test(name))) this.add(path, origin, binding);
  }

  /** Claude Code reads AGENTS.md only in a project that has no CLAUDE.md. */
  namesIn(folder: string): string[] {
    const { agent, root, cwd = root } = this.search;
    const first = (names: string[]): string[] => names.filter((name) => this.tree.has(join(folder, name))).slice(0, 1);
    if (agent === "codex") return within(root, folder) === undefined ? [] : first(["AGENTS.override.md", "AGENTS.md"]);
    if (agent === "pi") return first(["AGENTS.md", "CLAUDE.md"]);
    const hasOwn = (place: string): boolean =>
      CLAUDE_NAMES.slice(0, 2).some((name) => this.tree.has(join(place, name)));
    return [root, cwd, folder].some(hasOwn) || within(root, folder) === undefined
      ? CLAUDE_NAMES
      : [...CLAUDE_NAMES, "AGENTS.md"];
  }

  addFolder(folder: string, binding?: Binding): void {
    for (const name of this.namesIn(folder)) this.add(join(folder, name), "project", binding);
    if ((this.search.agent ?? "claude") === "claude")
      this.addRulesFolder(join(folder, ".claude", "rules"), "project", binding);
  }
}

function foldersDownTo(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [...foldersDownTo(dirname(folder)), folder];
}

export function discoverInstructions(search: Search): { files: InstructionFile[]; warnings: string[] } {
  const { cwd, root, agent = "claude", tree = DISK } = search;
  const found = new FoundFiles(search);
  if (agent === "codex") found.add(join(process.env.CODEX_HOME || join(homedir(), ".codex"), "AGENTS.md"), "user");
  else if (agent === "pi") found.add(join(homedir(), ".pi", "agent", "AGENTS.md"), "user");
  else {
    found.add(join(MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code", "CLAUDE.md"), "managed");
    found.add(join(claudeFolder(), "CLAUDE.md"), "user");
    found.addRulesFolder(join(claudeFolder(), "rules"), "user");
  }
  if (cwd === undefined) return found;
  for (const folder of foldersDownTo(cwd)) found.addFolder(folder);
  const tooMany = (): void => {
    found.warnings.push(`Only ${MAX_SEARCHED_FOLDERS} folders were searched for nested instruction files`);
  };
  const nested = tree
    .filesUnder(cwd, (name) => /^(?:CLAUDE(?:\.local)?|AGENTS)\.md$/.test(name), tooMany)
    .map((path) => dirname(path));
  for (const folder of new Set(nested)) found.addFolder(folder, { folder: within(root, folder) ?? "" });
  return found;
}
