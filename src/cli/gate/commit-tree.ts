import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { decodeText } from "../../platform/encoding.ts";
import { UserError } from "../../platform/errors.ts";
import { askGit, readGit } from "../../platform/git.ts";
import { memoized } from "../../platform/memoized.ts";
import { findProject, realPath } from "../../platform/project.ts";
import { within } from "../../rulebook/homes.ts";
import { DISK, isSearched, type Tree } from "../../rulebook/tree.ts";

const [LINK, SUBMODULE] = ["120000", "160000"];
const ENTRY = /(\d+) \w+ (\w+)\t([^\0]+)\0/g;
const MAX_LINKS = 8;
const IN_RULES_FOLDER = /[\\/]\.claude[\\/]rules(?:[\\/]|$)/;

export function resolveCommit(ref: string, folder: string): string | undefined {
  return readGit(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`])?.trim();
}

/** The project as one commit holds it. What lies outside the repository, or in a submodule, is read from the disk. */
export class CommitTree implements Tree {
  readonly root: string;
  /** The text of each of the commit's files that was read, by its path from the root. */
  readonly used = new Map<string, string>();
  private readonly entries = new Map<string, { mode: string; blob: string }>();
  private readonly text = memoized((blob: string) => {
    const { output, fault } = askGit(this.root, ["cat-file", "blob", blob]);
    if (!output) throw new UserError(`Git cannot read a file of ${this.ref}: ${fault}`, "Fetch that commit whole");
    return decodeText(output);
  });

  constructor(
    readonly ref: string,
    folder: string,
  ) {
    const { worktree, gitFolder } = findProject(folder);
    if (!gitFolder)
      throw new UserError(`${folder} is in no git repository, so it has no ${ref}`, "Give --cwd the project's folder");
    this.root = worktree;
    const commit = resolveCommit(ref, worktree);
    const listing = commit && readGit(worktree, ["ls-tree", "-r", "-z", commit]);
    if (listing === undefined)
      throw new UserError(`Git finds no commit ${ref} in ${worktree}`, "Check the name; a shallow clone must fetch it");
    for (const [, mode = "", blob = "", name = ""] of listing.matchAll(ENTRY))
      this.entries.set(join(worktree, name), { mode, blob });
  }

  has(path: string): boolean {
    const place = this.follow(path);
    return place.onDisk ? DISK.has(place.path) : this.entries.has(place.path);
  }

  read(path: string): string | undefined {
    const place = this.follow(path);
    if (place.onDisk) return DISK.read(place.path);
    const entry = this.entries.get(place.path);
    if (!entry) return undefined;
    const text = this.text(entry.blob);
    this.used.set(within(this.root, place.path) ?? "", text);
    return text;
  }

  realPath(path: string): string {
    const place = this.follow(path);
    return place.onDisk ? realPath(place.path) : place.path;
  }

  filesUnder(
    folder: string,
    wanted: Parameters<Tree["filesUnder"]>[1],
    onLimit?: () => void,
    links: number = 0,
  ): string[] {
    const place = this.follow(folder);
    if (place.onDisk) return DISK.filesUnder(folder, wanted, onLimit);
    const files = [...this.entries].flatMap(([path, { mode }]) => {
      if (!path.startsWith(place.path + sep)) return [];
      const named = folder + path.slice(place.path.length);
      const isWanted = wanted(basename(named), dirname(named));
      const leadsOn = [LINK, SUBMODULE].includes(mode) && links < MAX_LINKS && IN_RULES_FOLDER.test(named);
      if (!isWanted && !leadsOn) return [];
      for (let step = dirname(named); links === 0 && step.length > folder.length; step = dirname(step))
        if (!isSearched(folder, step)) return [];
      return isWanted ? named : this.filesUnder(named, wanted, onLimit, links + 1);
    });
    return files.sort((a, b) => a.split(sep).length - b.split(sep).length);
  }

  /** Where a path leads, through the links that the commit holds. */
  private follow(path: string, links: number = 0): { path: string; onDisk: boolean } {
    if (within(this.root, path) === undefined || links > MAX_LINKS) return { path, onDisk: links <= MAX_LINKS };
    for (let step = path; step.length > this.root.length; step = dirname(step)) {
      const entry = this.entries.get(step);
      if (entry?.mode === SUBMODULE) return { path, onDisk: true };
      if (entry?.mode === LINK)
        return this.follow(resolve(dirname(step), this.text(entry.blob), relative(step, path)), links + 1);
    }
    return { path, onDisk: false };
  }
}
