import { asString } from "../platform/json.ts";
import { pathWithin, resolvePortable } from "../platform/portable-path.ts";
import { branchAfter, gitCommand } from "../shell/git.ts";
import { folderAfter } from "../shell/parse.ts";
import { isKnown } from "../shell/program.ts";
import type { Act, AnyAct, ChangeAct, Ending, PullRequestAct } from "./acts.ts";
import type { Call, FileChange, SessionFacts } from "./events.ts";
import { shellActs } from "./shell-acts.ts";
import { commandGivenTo, opensPullRequest } from "./unknown-tools.ts";

function changeAct(change: FileChange, { at, call, ending, certain }: Omit<Act, "text">, cwd: string): ChangeAct {
  const { created, previous } = ending;
  const whole = change.operation === "write";
  return {
    at,
    call,
    ending,
    certain,
    type: "change",
    text: change.path,
    path: resolvePortable(cwd, change.path),
    operation: whole && created ? "create" : whole && previous !== undefined ? "edit" : change.operation,
    added: change.added,
    removed: whole ? (created ? "" : previous) : change.removed,
    byHand: true,
  };
}

/** GitHub's MCP server, under whatever name it was installed. */
function mcpPullRequest(base: Omit<Act, "text">, folder: string): PullRequestAct {
  const { input, tool } = base.call;
  const title = asString(input.title);
  return {
    type: "pull-request",
    text: title || tool,
    folder,
    title,
    body: asString(input.body),
    branch: asString(input.head)?.split(":").at(-1),
    base: asString(input.base),
    draft: input.draft === true,
    succeeded: base.ending.outcome !== "failed",
    ...base,
  };
}

/** The branch that a finished call left checked out in `cwd`, where it switched: the host's own note of it can lag. */
export function branchSwitchedTo(acts: AnyAct[], cwd: string): { branch: string | undefined } | undefined {
  let switched: { branch: string | undefined } | undefined;
  for (const act of acts) {
    if (act.type !== "command" || act.at.agent || act.ending.outcome !== "ok") continue;
    const git = gitCommand(act.program);
    const next = git && branchAfter(git, act.program.args);
    if (!next || pathWithin(resolvePortable("", cwd), folderAfter(resolvePortable("", cwd), git.folders)) !== "")
      continue;
    switched = { branch: act.certain && isKnown(next) ? next : undefined };
  }
  return switched;
}

/** What a call did, in order. Pass only calls that ran, or one that is about to with the outcome `pending`. */
export function actsOf(call: Call, ending: Ending, facts: Pick<SessionFacts, "cwd" | "branch">): AnyAct[] {
  const { action } = call;
  const base = { at: call.at, call, ending, certain: ending.unrecorded !== "start" };
  const cwd = facts.cwd ?? "";
  if (action.type === "shell")
    return shellActs(base, action, { cwd: resolvePortable(cwd, action.cwd ?? "."), branch: facts.branch });
  if (opensPullRequest(call)) return [mcpPullRequest(base, resolvePortable(cwd, "."))];
  const command = commandGivenTo(call);
  if (command) {
    const guess = { type: "shell", command, dialect: "bash" } as const;
    return shellActs({ ...base, certain: false }, guess, { cwd: resolvePortable(cwd, "."), branch: facts.branch });
  }
  if (ending.outcome === "failed") return [];
  if (action.type === "change") return action.changes.map((change) => changeAct(change, base, cwd));
  if (action.type === "read")
    return [{ type: "read", text: action.path, path: resolvePortable(cwd, action.path), ...base }];
  return [];
}
