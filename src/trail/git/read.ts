import { askGit, readGit } from "../../platform/git.ts";
import { shortHash } from "../../platform/hash.ts";
import type { Project } from "../../platform/project.ts";

const TIPS = ["HEAD", "--branches", "--remotes"];
const UNTRACKED = /^no such (?:path|ref)/;

export interface LoggedCommit {
  sha: string;
  /** When it was authored, which a rebase keeps. */
  time: number;
  author: string;
  message: string;
}

export interface Blame {
  /** Undefined for a line that is not committed yet. */
  commit?: { sha: string; time: number; author: string; subject: string };
  /** The file's name in that commit. */
  file: string;
  /** The commit before it. */
  previous?: string;
  /** Why git cannot tell, where the line may well be committed. */
  doubt?: string;
}

/** Changes whenever any branch moves. Empty outside git and before the first commit. */
export function historyStamp({ gitFolder, worktree }: Project): string {
  const tips = gitFolder && readGit(worktree, ["rev-parse", ...TIPS]);
  return tips ? shortHash(tips) : "";
}

/** The commits, on any branch, whose message may hold a block. Oldest first; undefined where git fails. */
export function commitsWithBlocks({ worktree }: Project): LoggedCommit[] | undefined {
  const format = ["-z", "--reverse", "--no-show-signature", "--encoding=UTF-8", "--format=%H%n%at%n%an%n%B"];
  const log = readGit(worktree, ["log", ...format, "-i", "-F", "--grep= by Code Coherence (", ...TIPS, "--"]);
  return log?.split("\0").flatMap((entry) => {
    const [sha, seconds, author = "", ...lines] = entry.split("\n");
    return sha ? { sha, time: Number(seconds) * 1000, author, message: lines.join("\n") } : [];
  });
}

/** Whether a shallow clone lacks the commit's parents. Git then blames it for every older line. */
function isCutOff(worktree: string, sha: string): boolean {
  const hasParent = /^parent /m.test(readGit(worktree, ["cat-file", "commit", sha])?.split("\n\n", 1)[0] ?? "");
  return hasParent && readGit(worktree, ["rev-parse", "--verify", "--quiet", `${sha}^`]) === undefined;
}

/** Undefined where git does not track the file. Changes of white space alone are looked through. */
export function blameLine({ gitFolder, worktree }: Project, file: string, line: number): Blame | undefined {
  const options = ["-w", "--porcelain", "--no-textconv", "-L", `${line},${line}`];
  const blame = (...more: string[]): ReturnType<typeof askGit> =>
    askGit(worktree, ["-c", "core.quotePath=false", "blame", ...options, ...more, "--", file]);
  if (!gitFolder) return undefined;
  let answer = blame();
  // A list of commits to look through is often set for all repositories, and git fails where one lacks it.
  if (!answer.output) answer = blame("--no-ignore-revs-file");
  if (!answer.output) return UNTRACKED.test(answer.fault ?? "") ? undefined : { file, doubt: answer.fault };
  const output = answer.output.toString();
  const field = (name: string): string | undefined => new RegExp(`^${name} (.*)`, "m").exec(output)?.[1];
  const [sha = ""] = output.split(" ", 1);
  if (field("previous") === undefined && isCutOff(worktree, sha))
    return {
      file,
      doubt: `this clone is shallow, and the line is no newer than its oldest commit, ${sha.slice(0, 7)}`,
    };
  const details = {
    time: Number(field("author-time")) * 1000,
    author: field("author") ?? "",
    subject: field("summary") ?? "",
  };
  return {
    commit: /^0+$/.test(sha) ? undefined : { sha, ...details },
    file: field("filename") ?? file,
    previous: field("previous")?.split(" ")[0],
  };
}

/** When the file was last committed, as of a commit. */
export function lastCommitTime({ worktree }: Project, sha: string, file: string): number {
  const args = ["--literal-pathspecs", "log", "-1", "--no-show-signature", "--format=%at", sha, "--", file];
  return Number(readGit(worktree, args) ?? 0) * 1000;
}
