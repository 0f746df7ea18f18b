import { pathWithin } from "../platform/portable-path.ts";
import { fileEffectsOf } from "../shell/file-effects.ts";
import { type PullRequest, pullRequestOf } from "../shell/gh.ts";
import { branchAfter, commitOf, createdBranch, type GitCommand, gitCommand, pushOf } from "../shell/git.ts";
import { folderAfter, programsOf, resolveWord } from "../shell/parse.ts";
import { isKnown, type Program } from "../shell/program.ts";
import type { Act, AnyAct, Ending } from "./acts.ts";
import type { Action } from "./events.ts";

const COMMIT_LINE = /^\[([^\s\]]+|detached HEAD)(?: \(root-commit\))? ([0-9a-f]{6,40})\] /gm;
const COMMIT_FAILED =
  /^(?:nothing to commit|no changes added to commit|nothing added to commit|husky - .{0,40} failed)/m;
const PUSHED = /^ ?[ *+] (?:[0-9a-f]{6,40}\.{2,3}[0-9a-f]{6,40}|\[new (?:branch|tag)\]) /m;
const PUSH_FAILED = /^(?:error: failed to push|fatal: | ! \[(?:remote )?rejected\])/m;
const PULL_REQUEST_ADDRESS = /^https?:\/\/\S+\/pull\/\d+\s*$/m;
const PULL_REQUEST_FAILED = /^(?:a pull request for branch .* already exists|pull request create failed|aborted: )/m;
/** The shell's own words for a line that it cannot parse. */
const REJECTED =
  /^(?:\S*sh|\(eval\)): ?(?:(?:-c|eval): )?(?:(?:line )?\d+: )?(?:unexpected EOF|syntax error|parse error|unmatched)/im;

/** Programs that hardly ever fail, so that what follows their `&&` ran even where the whole line failed. */
const RELIABLE = new Set(["cd", "echo", "export", "mkdir", "pwd", "sleep", "source"]);

interface Whereabouts {
  cwd: string;
  branch?: string;
}

function mayHaveFailed({ outcome, unrecorded }: Ending): boolean {
  return outcome === "failed" || unrecorded !== undefined;
}

function surelyRan(program: Program, earlier: Program[], ending: Ending): boolean {
  const { outcome, output } = ending;
  if (program.runs === "maybe") return false;
  if (outcome === "failed" && (program.malformed || REJECTED.test(output.slice(0, 500)))) return false;
  if (program.runs === "always" || !mayHaveFailed(ending)) return true;
  const reliable = earlier.every(({ name, text }) => RELIABLE.has(name) || text === program.text);
  return reliable && !/\bcd:/.test(output);
}

/** Tracks the branch through one command line: `git switch -c x && git commit` commits on x. */
class GitActs {
  private readonly branches = new Map<string, string | undefined>();
  private readonly commits: RegExpExecArray[];

  constructor(
    private readonly where: Whereabouts,
    private readonly ending: Ending,
  ) {
    this.commits = [...ending.output.matchAll(COMMIT_LINE)];
  }

  private branchIn(folder: string, act: Act): string | undefined {
    // Another folder may be another repository, and a sub-agent may have a worktree of its own.
    const sessionBranch = pathWithin(this.where.cwd, folder) === "" && !act.at.agent ? this.where.branch : undefined;
    return this.branches.has(folder) ? this.branches.get(folder) : sessionBranch;
  }

  ofPullRequest({ head, ...request }: PullRequest, folder: string, act: Act): AnyAct {
    const { outcome, output } = this.ending;
    const [shown, refused] = [PULL_REQUEST_ADDRESS.test(output), PULL_REQUEST_FAILED.test(output)];
    const named = head && isKnown(head) ? head.split(":").at(-1) : undefined;
    return {
      type: "pull-request",
      ...act,
      ...request,
      folder,
      bodyFile: request.bodyFile && resolveWord(folder, request.bodyFile),
      branch: head ? named : this.branchIn(folder, act),
      succeeded: !refused && (shown || outcome !== "failed"),
      certain: act.certain || shown || refused,
    };
  }

  of(git: GitCommand, program: Program, act: Act): AnyAct[] {
    const folder = folderAfter(this.where.cwd, git.folders);
    const branch = this.branchIn(folder, act);
    const next = branchAfter(git, program.args);
    if (next !== undefined) this.branches.set(folder, isKnown(next) ? next : undefined);
    const base = { folder, branch, ...act };
    const { outcome, output } = this.ending;

    const commit = commitOf(git, program.input);
    if (commit) {
      const [, shownBranch, sha = this.ending.commit?.sha] = this.commits.shift() ?? [];
      const succeeded = sha !== undefined || (outcome !== "failed" && !COMMIT_FAILED.test(output));
      if (shownBranch) this.branches.set(folder, shownBranch);
      const certain = sha !== undefined || (act.certain && !this.ending.unrecorded);
      const shown = { sha, succeeded, branch: shownBranch ?? branch, certain };
      const messageFile = commit.messageFile && resolveWord(folder, commit.messageFile);
      return [{ type: "commit", ...base, ...commit, messageFile, ...shown }];
    }
    const push = pushOf(git);
    if (push) {
      const shown = PUSHED.test(output);
      const targets = push.targets.flatMap((target) => (target === "HEAD" ? (branch ?? []) : target));
      const succeeded = shown || (outcome !== "failed" && !PUSH_FAILED.test(output));
      const certain = act.certain || shown || output.includes("error: failed to push");
      return [{ type: "push", ...base, force: push.force, targets, succeeded, certain }];
    }
    const name = createdBranch(git);
    return name ? [{ ...base, type: "branch", name }] : [];
  }
}

export function shellActs(
  { at, call, ending, certain: began }: Omit<Act, "text">,
  action: Extract<Action, { type: "shell" }>,
  where: Whereabouts,
): AnyAct[] {
  const rejected = ending.outcome === "failed" && REJECTED.test(ending.output);
  const programs = programsOf(action.command, action.dialect).filter(({ malformed }) => !(rejected && malformed));
  const acts: AnyAct[] = [];
  let gitActs: GitActs | undefined;
  // Fields are spelled out or come before a spread: in Node 20, adding one after a spread is very slow.
  programs.forEach((program, index) => {
    const certain = began && surelyRan(program, mayHaveFailed(ending) ? programs.slice(0, index) : [], ending);
    const { text } = program;
    const folder = folderAfter(where.cwd, program.folders);
    acts.push({ type: "command", at, call, ending, text, certain, program, folder });
    for (const { operation, path: word, added, byHand } of fileEffectsOf(program)) {
      const path = resolveWord(folder, word);
      // A failed line may have failed on this very file.
      const effect = { at, call, ending, text, path, certain: certain && ending.outcome !== "failed" };
      acts.push(
        operation === "read" ? { type: "read", ...effect } : { type: "change", operation, added, byHand, ...effect },
      );
    }
    const checksOutPullRequest = program.name === "gh" && program.args[1] === "checkout";
    const git = gitCommand(checksOutPullRequest ? { ...program, name: "git", args: ["checkout", "-"] } : program);
    const pullRequest = pullRequestOf(program);
    if (!git && !pullRequest) return;
    gitActs ??= new GitActs(where, ending);
    const act = { at, call, ending, text, certain };
    if (git) acts.push(...gitActs.of(git, program, act));
    if (pullRequest) acts.push(gitActs.ofPullRequest(pullRequest, folder, act));
  });
  return acts;
}
