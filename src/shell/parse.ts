import { MAX_COMMAND_CHARS } from "../platform/limits.ts";
import { resolvePortable } from "../platform/portable-path.ts";
import { parseBash } from "./bash.ts";
import { parsePowerShell } from "./powershell.ts";
import { isKnown, type Program, UNKNOWN } from "./program.ts";
import { innerScript } from "./wrappers.ts";

const UNREADABLE: Program = {
  name: UNKNOWN,
  path: UNKNOWN,
  args: [],
  text: "",
  env: {},
  via: [],
  folders: [],
  redirects: [],
  runs: "maybe",
  pipedIn: false,
  pipedOut: false,
  background: false,
};

function withBashInside(program: Program): Program[] {
  const script = innerScript(program.name, program.args, program.input);
  const inner = script === undefined ? [] : parseBash(script);
  const { text, folders, runs } = program;
  return [
    program,
    ...inner.map((each) => ({
      ...each,
      text,
      folders: [...folders, ...each.folders],
      runs: each.runs === "always" ? runs : each.runs,
    })),
  ];
}

/** The checks and the coverage ask about one command in a row. */
let last: { command: string; dialect: string; programs: Program[] } | undefined;

/** A command line as the programs that it runs, in order. One too large or too deep is one unknown program. */
export function programsOf(command: string, dialect: "bash" | "powershell" = "bash"): Program[] {
  if (last?.command !== command || last.dialect !== dialect)
    last = { command, dialect, programs: read(command, dialect) };
  return last.programs;
}

function read(command: string, dialect: "bash" | "powershell"): Program[] {
  if (command.length > MAX_COMMAND_CHARS) return [UNREADABLE];
  try {
    return dialect === "bash" ? parseBash(command) : parsePowerShell(command).flatMap(withBashInside);
  } catch (error) {
    if (error instanceof RangeError) return [UNREADABLE];
    throw error;
  }
}

/** Where changing into each of `folders` leads from `cwd`. Test the result with isKnown. */
export function folderAfter(cwd: string, folders: string[]): string {
  return folders.reduce(resolveWord, cwd);
}

/** A path word as seen from `cwd`. A word that begins with a variable could be anywhere. */
export function resolveWord(cwd: string, word: string): string {
  if (word.startsWith(UNKNOWN) || (!isKnown(cwd) && word.startsWith(".."))) return UNKNOWN;
  return resolvePortable(cwd, word);
}
