import { resolvePortable } from "../../platform/portable-path.ts";
import { folderAfter, programsOf } from "../../shell/parse.ts";
import { isKnown, programName } from "../../shell/program.ts";
import type { Action } from "../events.ts";
import { patchChanges } from "./patch.ts";

export type Dialect = "bash" | "powershell";

export function dialectOf(shell: string): Dialect {
  return /^(?:powershell|pwsh)$/i.test(programName(shell)) ? "powershell" : "bash";
}

/** Codex takes a command that only feeds `apply_patch` as a patch, and runs no shell. */
function patchIn(command: string, cwd: string | undefined): Action | undefined {
  if (!command.includes("*** Begin Patch")) return undefined;
  const [program, ...others] = programsOf(command).filter(({ name }) => name !== "cd");
  if (!program || others.length > 0 || !/^apply_?patch$/.test(program.name)) return undefined;
  const folder = cwd || program.folders.length > 0 ? folderAfter(cwd ?? ".", program.folders) : undefined;
  const changes = patchChanges(program.input ?? program.args[0] ?? "");
  return {
    type: "change",
    changes: changes.map((change) => (folder ? { ...change, path: resolvePortable(folder, change.path) } : change)),
  };
}

export function scriptAction(command: string, dialect: Dialect, cwd?: string): Action {
  return patchIn(command, cwd) ?? { type: "shell", command, dialect, ...(cwd && { cwd }) };
}

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The script in `bash -lc SCRIPT` or `pwsh -Command SCRIPT`, which is how Codex starts every command. */
function wrappedScript([shell = "", ...args]: string[]): string | undefined {
  const isShell = /^(?:bash|zsh|sh|dash|powershell|pwsh)$/i.test(programName(shell));
  return isShell && /^-(?:l?c|command)$/i.test(args.at(-2) ?? "") ? args.at(-1) : undefined;
}

export function wordsAction(words: string[], cwd?: string): Action {
  const script = wrappedScript(words);
  if (script !== undefined) return scriptAction(script, dialectOf(words[0] ?? ""), cwd);
  return scriptAction(words.map(quoted).join(" "), "bash", cwd);
}

/** For the words joined into one line, as `codex exec` shows them. */
export function lineAction(line: string): Action {
  const [outer] = programsOf(line);
  const words = outer?.text === line.trim() ? [outer.path, ...outer.args] : [];
  const script = words.every(isKnown) ? wrappedScript(words) : undefined;
  const action = script === undefined ? undefined : wordsAction(words);
  // Joining escapes quotes. Such a script stays wrapped, so that what is quoted from it stands in the file.
  const escaped = action?.type === "shell" && action.dialect === "bash" && !line.includes(action.command);
  return action && !escaped ? action : scriptAction(line, "bash");
}
