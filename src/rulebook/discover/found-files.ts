import { dirname, join } from "node:path";
import { errorMessage } from "../../platform/errors.ts";
import { MAX_INSTRUCTION_FILES, MAX_SEARCHED_FOLDERS } from "../../platform/limits.ts";
import { findProject, realPath } from "../../platform/project.ts";
import { homeOf, type Origin, within } from "../homes.ts";
import type { Binding, InstructionFile } from "../rule.ts";
import { DISK, type Tree, type Wanted } from "../tree.ts";

export interface Search {
  /** The folder that the agent was started in, and the top of its project. Without them, only the user's files count. */
  cwd?: string;
  root: string;
  configuratorPath?: string;
  tree?: Tree;
}

export function foldersDownTo(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [...foldersDownTo(dirname(folder)), folder];
}

/** The main checkout, where `cwd` is in a linked worktree that lies inside it. */
export function enclosingCheckout(cwd: string): string | undefined {
  const { root, worktree } = findProject(cwd);
  return within(root, worktree) ? root : undefined;
}

/** The files of one search: each once, and within our limits. */
export class FoundFiles {
  readonly files: InstructionFile[] = [];
  readonly warnings: string[] = [];
  readonly tree: Tree;
  private readonly seen = new Set<string>();

  constructor(readonly search: Search) {
    this.tree = search.tree ?? DISK;
  }

  /** Undefined where there is no such file, or it is blank, cannot be read or was found before. */
  add(path: string, origin: Origin, binding?: Binding): InstructionFile | undefined {
    if (!this.tree.has(path) || this.seen.has(this.realPath(path))) return undefined;
    this.seen.add(this.realPath(path));
    if (this.seen.size === MAX_INSTRUCTION_FILES + 1)
      this.warnings.push(`Only the first ${MAX_INSTRUCTION_FILES} instruction files are read`);
    if (this.seen.size > MAX_INSTRUCTION_FILES) return undefined;
    try {
      const text = this.tree.read(path);
      if (!text?.trim()) return undefined;
      const file = { ...homeOf(path, origin, this.search.root, this.search.configuratorPath), text, binding };
      this.files.push(file);
      return file;
    } catch (error) {
      this.warnings.push(`${errorMessage(error)}. Its rules are not checked`);
      return undefined;
    }
  }

  realPath(path: string): string {
    return this.tree.realPath?.(path) ?? realPath(path);
  }

  /** The path of the first of these names that the folder has. */
  firstIn(folder: string, names: string[]): string | undefined {
    return names.map((name) => join(folder, name)).find((path) => this.tree.has(path));
  }

  /** The wanted files at any depth below the starting folder. */
  nested(cwd: string, wanted: Wanted): string[] {
    return this.tree.filesUnder(cwd, wanted, () => {
      this.warnings.push(`Only ${MAX_SEARCHED_FOLDERS} folders were searched for nested instruction files`);
    });
  }

  bindingTo(folder: string): Binding {
    return { folder: within(this.search.root, folder) ?? "" };
  }

  /** What `read` takes from an agent's settings. A fault in them costs only that. */
  setting<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      this.warnings.push(`${errorMessage(error)}. Instruction files were looked for without it`);
      return undefined;
    }
  }
}
