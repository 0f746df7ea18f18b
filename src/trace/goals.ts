// What a call was after, so that a later success can be matched with an earlier failure.
import type { Call } from "../session/events.ts";
import { gitCommand } from "../shell/git.ts";
import { programsOf } from "../shell/parse.ts";
import type { Program } from "../shell/program.ts";

const INCIDENTAL = new Set(["cd", "pushd", "popd", "echo", "printf", "sleep", "export", "set", "true", "pwd"]);

function goalOf(program: Program): string {
  const git = gitCommand(program);
  const words = git ? [git.verb] : program.args.filter((arg) => !arg.startsWith("-"));
  return [program.name, ...words].join(" ");
}

/** With `proven`, only what the call's success vouches for: a pipe or `||` hides how a program ended. */
export function goalsOf({ action, tool }: Call, proven: boolean): string[] {
  if (action.type === "change") return action.changes.map(({ path }) => `change ${path}`);
  if (action.type === "read") return [`read ${action.path}`];
  if (action.type !== "shell") return [`tool ${tool}`];
  const programs = programsOf(action.command, action.dialect);
  const isHidden = (program: Program, index: number): boolean =>
    program.pipedOut || program.runs === "maybe" || programs[index + 1]?.runs === "maybe";
  const goals = programs
    // A wrapper's goal is that of the program that it starts.
    .filter(
      (program, index) => !programs[index + 1]?.via.includes(program.name) && !(proven && isHidden(program, index)),
    )
    .filter(({ name, pipedIn }) => !pipedIn && !INCIDENTAL.has(name))
    .map(goalOf);
  return goals.length > 0 ? goals : [`line ${action.command}`];
}
