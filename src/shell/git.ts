import { afterOptions, hasOption, optionValues, type ParsedArgs, parseArgs } from "./options.ts";
import { type Program, UNKNOWN } from "./program.ts";

export const GIT_VALUED = ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source"];

export const GIT_VERB_VALUED: Record<string, string[] | undefined> = {
  commit: [
    "-m",
    "--message",
    "-F",
    "--file",
    "-C",
    "-c",
    "--author",
    "--date",
    "--trailer",
    "--fixup",
    "--squash",
    "-t",
  ],
  push: ["-o", "--push-option", "--repo"],
  checkout: ["-b", "-B", "--orphan"],
  switch: ["-c", "-C", "--create", "--force-create", "--orphan"],
  worktree: ["-b", "-B"],
  stash: ["-m", "--message"],
  tag: ["-m", "--message", "-F"],
  merge: ["-m", "-X", "-s"],
};

const NAMES_NEW_BRANCH = ["-b", "-B", "-c", "-C", "--create", "--force-create", "--orphan"];

export interface GitCommand extends ParsedArgs {
  verb: string;
  /** The folders changed into before it runs, `-C` included. */
  folders: string[];
}

export function gitCommand(program: Program): GitCommand | undefined {
  if (program.name !== "git") return undefined;
  const [verb, ...args] = afterOptions(program.args, GIT_VALUED);
  if (!verb) return undefined;
  const global = parseArgs(program.args.slice(0, -args.length - 1), GIT_VALUED);
  const parsed = parseArgs(args, Object.hasOwn(GIT_VERB_VALUED, verb) ? GIT_VERB_VALUED[verb] : []);
  if (hasOption(parsed, "--help") || args[0] === "-h") return undefined;
  const elsewhere = hasOption(global, "--git-dir") || "GIT_DIR" in program.env ? [UNKNOWN] : [];
  return { verb, ...parsed, folders: [...program.folders, ...optionValues(global, "-C", "--work-tree"), ...elsewhere] };
}

export interface GitCommit {
  /** Undefined where git takes it from an editor, another commit or a file. */
  message?: string;
  messageFile?: string;
  amend: boolean;
  signOff: boolean;
  author?: string;
}

export function commitOf(git: GitCommand, input?: string): GitCommit | undefined {
  if (git.verb !== "commit" || hasOption(git, "--dry-run", "--short", "--porcelain")) return undefined;
  const [file] = optionValues(git, "-F", "--file");
  const fromInput = file === "-" || file === "/dev/stdin";
  const paragraphs = fromInput ? [input ?? UNKNOWN] : optionValues(git, "-m", "--message");
  const trailers = optionValues(git, "--trailer");
  // A trailer added to a message that we cannot see still counts as part of it.
  if (paragraphs.length === 0 && trailers.length > 0) paragraphs.push(UNKNOWN);
  return {
    message: paragraphs.length > 0 ? [...paragraphs, ...trailers].join("\n\n").trim() : undefined,
    messageFile: fromInput ? undefined : file,
    amend: hasOption(git, "--amend"),
    signOff: hasOption(git, "-s", "--signoff"),
    author: optionValues(git, "--author")[0],
  };
}

export interface GitPush {
  /** The branches written to. `HEAD` is the current one. Empty where only tags go. */
  targets: string[];
  force: boolean;
}

export function pushOf(git: GitCommand): GitPush | undefined {
  if (git.verb !== "push" || hasOption(git, "--dry-run", "-n")) return undefined;
  const refspecs = git.operands.slice(1);
  const named = refspecs.map((refspec) => (refspec.split(":").at(-1) ?? "").replace(/^\+?(?:refs\/heads\/)?/, ""));
  const force =
    hasOption(git, "-f", "--force", "--force-with-lease") || refspecs.some((refspec) => refspec.startsWith("+"));
  return { targets: named.length > 0 || hasOption(git, "--tags") ? named : ["HEAD"], force };
}

/** The name of the branch that this command makes or renames to, unless it only tracks someone else's. */
export function createdBranch(git: GitCommand): string | undefined {
  if (git.verb === "branch") {
    if (hasOption(git, "-m", "-M", "--move", "-c")) return git.operands.at(-1);
    return git.options.every(({ name }) => ["-f", "--force", "--no-track"].includes(name))
      ? git.operands[0]
      : undefined;
  }
  if (!["checkout", "switch", "worktree"].includes(git.verb)) return undefined;
  const [name] = optionValues(git, ...NAMES_NEW_BRANCH);
  return git.operands.some((start) => start.endsWith(`/${name}`) && git.verb !== "worktree") ? undefined : name;
}

/** The branch that is checked out afterwards, UNKNOWN where that cannot be told, undefined where it stays. */
export function branchAfter(git: GitCommand, args: string[]): string | undefined {
  if (git.verb === "branch")
    return hasOption(git, "-m", "-M") && git.operands.length === 1 ? git.operands[0] : undefined;
  if ((git.verb !== "checkout" && git.verb !== "switch") || args.includes("--")) return undefined;
  const [created] = optionValues(git, ...NAMES_NEW_BRANCH);
  if (created) return created;
  const [target, ...paths] = git.operands;
  if (!target || paths.length > 0 || hasOption(git, "--ours", "--theirs", "-p") || target === ".") return undefined;
  // `git checkout x.ts` restores a file, and `-` goes back to a branch that we may not have seen.
  return target === "-" ||
    hasOption(git, "--detach") ||
    (git.verb === "checkout" && /\.[a-z]\w*$|\/$|^[A-Z]\w*file$|^[A-Z]+$/.test(target))
    ? UNKNOWN
    : target;
}
