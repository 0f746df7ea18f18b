// What a call was after, so that a later success can be matched with an earlier failure.
import type { Action, Call } from "../session/events.ts";
import { gitCommand } from "../shell/git.ts";
import { programsOf } from "../shell/parse.ts";
import type { Program } from "../shell/program.ts";

const INCIDENTAL = new Set(["cd", "pushd", "popd", "echo", "printf", "sleep", "export", "set", "true", "pwd", "exit"]);

function goalOf(program: Program): string {
  const git = gitCommand(program);
  const words = git ? [git.verb] : program.args.filter((arg) => !arg.startsWith("-"));
  return [program.name, ...words].join(" ");
}

/** The programs that a command is for. With `proven`, only those whose ending no pipe or `||` hides. */
export function mainPrograms({ command, dialect }: Extract<Action, { type: "shell" }>, proven = false): Program[] {
  return programsOf(command, dialect).filter((program, index, programs) => {
    const next = programs[index + 1];
    const isWrapper = next?.via.includes(program.name);
    const isHidden = program.pipedOut || program.runs === "maybe" || next?.runs === "maybe";
    return !isWrapper && !(proven && isHidden) && !program.pipedIn && !INCIDENTAL.has(program.name);
  });
}

/** With `proven`, only what the call's success vouches for. */
export function goalsOf({ action, tool }: Call, proven: boolean): string[] {
  if (action.type === "change") return action.changes.map(({ path }) => `change ${path}`);
  if (action.type === "read") return [`read ${action.path}`];
  if (action.type !== "shell") return [`tool ${tool}`];
  const goals = mainPrograms(action, proven).map(goalOf);
  return goals.length > 0 ? goals : [`line ${action.command}`];
}
