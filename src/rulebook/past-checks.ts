// Which checks.yml judges a past session. Today's does, so that compiling shows the past too and a mended check mends
// it. Where a passage was otherwise then, today's gives only leads, and the checks of that time take its place.
import { shortHash } from "../platform/hash.ts";
import { checksPath } from "./checks-file.ts";
import type { PastTree } from "./past-tree.ts";
import type { Rule, Rulebook } from "./rule.ts";
import { DISK, type Tree } from "./tree.ts";

type Texts = Map<string, string | undefined>;

const isOutdated = ({ checks }: Rule): boolean => checks.some(({ condition }) => condition);
const isSame = (a: Rule, b: Rule): boolean => a.id === b.id || (a.path === b.path && a.line === b.line);

function withFiles(tree: PastTree, texts: Texts): Tree {
  return {
    has: (path) => (texts.has(path) ? texts.get(path) !== undefined : tree.has(path)),
    read: (path) => (texts.has(path) ? texts.get(path) : tree.read(path)),
    filesUnder: (folder, wanted) => tree.filesUnder(folder, wanted),
    realPath: (path) => tree.realPath(path),
  };
}

export class PastChecks {
  /** Changes with either version of the files. */
  readonly stamp: string;
  private readonly today: Texts;
  private readonly former: Texts;

  constructor(
    private readonly tree: PastTree,
    root: string,
  ) {
    const [own, project] = [checksPath("user", root), checksPath("project", root)];
    const paths = root ? [own, project] : [own];
    this.today = new Map(paths.map((path) => [path, DISK.has(path) ? DISK.read(path) : undefined]));
    const isCompiled = this.today.get(project) !== undefined;
    this.former = new Map(
      paths.map((path) => [path, isCompiled && path === project ? tree.committed(path) : undefined]),
    );
    this.stamp = shortHash(JSON.stringify([...this.today, ...this.former]));
  }

  rulebook(load: (files: Tree) => Rulebook): Rulebook {
    const book = load(withFiles(this.tree, this.today));
    const fits = book.compileDue !== "stale" && !book.superseded;
    if (fits || [...this.today].every(([path, text]) => this.former.get(path) === text)) return book;
    const standIns = load(withFiles(this.tree, this.former)).rules.filter(
      (rule) => rule.checkedBy === "code" && book.rules.every((other) => !isSame(rule, other) || isOutdated(other)),
    );
    const kept = book.rules.filter((rule) => !standIns.some((other) => isSame(rule, other)));
    return { ...book, rules: [...kept, ...standIns] };
  }
}
