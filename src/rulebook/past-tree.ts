// Instruction files as git says that they were at some time.
import { statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { decodeText } from "../platform/encoding.ts";
import { isFolder } from "../platform/files.ts";
import { askGit, readGit } from "../platform/git.ts";
import { memoized } from "../platform/memoized.ts";
import { findProject, realPath } from "../platform/project.ts";
import { within } from "./homes.ts";
import { DISK, type Tree } from "./tree.ts";

interface Version {
  since: number;
  /** None where the file was deleted. */
  blob?: string;
  isLink: boolean;
}

const INSTRUCTION_PATHS = ["*CLAUDE.md", "*CLAUDE.local.md", "*AGENTS.md", "*AGENTS.override.md", "*.claude/rules/*"];
const IS_INSTRUCTION = /(?:CLAUDE(?:\.local)?|AGENTS(?:\.override)?)\.md$|\.claude[\\/]rules[\\/]/;
const LOG = ["log", "--first-parent", "--no-show-signature", "--no-follow", "--format=%ct"];
const CHANGES = /(?:^|\0)(\d+)(?=\0\n)|:\d+ (\d+) \w+ (\w+) [A-Z]\0([^\0]+)/g;
const MAX_LINKS = 5;

/** Each file's versions, newest first. */
function versionsOf(root: string, pathspecs: string[]): Map<string, Version[]> {
  const log = readGit(root, [...LOG, "-m", "--root", "--raw", "-z", "--no-abbrev", "--no-renames", "--", ...pathspecs]);
  const files = new Map<string, Version[]>();
  let since = 0;
  for (const [, seconds, mode, blob, name = ""] of log?.matchAll(CHANGES) ?? []) {
    if (seconds) since = Number(seconds) * 1000;
    else {
      const path = join(root, name);
      const version = { since, blob: mode === "000000" ? undefined : blob, isLink: mode === "120000" };
      files.set(path, [...(files.get(path) ?? []), version]);
    }
  }
  return files;
}

class Repository {
  /** The time of its first commit. Of what came before, it knows nothing. */
  readonly born: number;
  readonly instructions: Map<string, Version[]>;
  readonly text = memoized((blob: string) =>
    decodeText(askGit(this.root, ["cat-file", "blob", blob]).output ?? Buffer.alloc(0)),
  );
  readonly versions = memoized((path: string) =>
    IS_INSTRUCTION.test(path)
      ? this.instructions.get(path)
      : versionsOf(this.root, [`:(literal)${relative(this.root, path)}`]).get(path),
  );

  constructor(private readonly root: string) {
    this.born = Number.parseInt(readGit(root, [...LOG, "--max-parents=0"]) ?? "", 10) * 1000 || Infinity;
    this.instructions = versionsOf(root, INSTRUCTION_PATHS);
  }
}

/** What the trees of one run share. */
export class GitPast {
  readonly filesUnder = new Map<string, string[]>();
  readonly today = memoized(DISK.read);
  readonly realPath = memoized(realPath);
  private readonly repositoryAt = memoized((root: string) => new Repository(root));
  readonly repositoryOf = memoized((folder: string) => {
    const { worktree, gitFolder } = findProject(folder);
    return gitFolder && isFolder(worktree) ? this.repositoryAt(worktree) : undefined;
  });
}

/** The files at `time`. What git does not track is read as it is today. */
export class PastTree implements Tree {
  /** Every answer so far would be the same at any time in this span. */
  readonly span = { from: -Infinity, until: Infinity };
  /** The files that were used although they may have changed since. */
  readonly assumed = new Set<string>();
  private readonly found = memoized((path: string) => this.find(path));

  constructor(
    private readonly past: GitPast,
    private readonly time: number,
  ) {}

  /** Whether git history reaches back to the time, in this folder. */
  covers(folder: string): boolean {
    return this.hasPassed(this.past.repositoryOf(folder)?.born ?? Infinity);
  }

  has(path: string): boolean {
    return this.found(path) !== undefined;
  }

  read(path: string): string | undefined {
    return this.found(path)?.();
  }

  realPath(path: string): string {
    return this.past.realPath(path);
  }

  /** What git had then, or else the first that it ever had. */
  committed(path: string): string | undefined {
    const repository = this.past.repositoryOf(dirname(path));
    const versions = repository?.versions(path) ?? [];
    const { blob } = versions.find(({ since }) => this.hasPassed(since)) ?? versions.at(-1) ?? {};
    return blob && repository?.text(blob);
  }

  filesUnder(folder: string, wanted: (name: string) => boolean): string[] {
    const key = `${folder} ${wanted}`;
    const today = this.past.filesUnder.get(key) ?? DISK.filesUnder(folder, wanted);
    this.past.filesUnder.set(key, today);
    const former = [...(this.past.repositoryOf(folder)?.instructions.keys() ?? [])].filter((path) => {
      const below = within(folder, path);
      return (
        below && wanted(basename(path)) && !DISK.has(path) && !/(?:^|\/)(?:\.|node_modules\/|vendor\/)/.test(below)
      );
    });
    return [...today, ...former].filter((path) => this.has(path));
  }

  private hasPassed(moment: number): boolean {
    const { span, time } = this;
    if (moment <= time) span.from = Math.max(span.from, moment);
    else span.until = Math.min(span.until, moment);
    return moment <= time;
  }

  private find(path: string, links: number = 0): (() => string | undefined) | undefined {
    const exists = DISK.has(path);
    const today = (): string | undefined => this.past.today(path);
    // A file that nobody has touched since is what the session had, committed or not.
    if (exists && this.hasPassed(statSync(path).mtimeMs)) return today;
    const repository = this.past.repositoryOf(dirname(path));
    const versions = this.covers(dirname(path)) ? repository?.versions(path) : undefined;
    if (!repository || !versions) {
      if (exists && realPath(path) !== path && links < MAX_LINKS) return this.find(realPath(path), links + 1);
      if (exists) this.assumed.add(path);
      return exists ? today : undefined;
    }
    const { blob, isLink } = versions.find(({ since }) => this.hasPassed(since)) ?? {};
    if (!blob || links >= MAX_LINKS) return undefined;
    return isLink
      ? this.find(resolve(dirname(path), repository.text(blob)), links + 1)
      : (): string => repository.text(blob);
  }
}
