import type { AndOr, Command, Pipeline, parse, Redirection, SyntaxNode } from "unbash";
import { library } from "../platform/libraries.ts";
import { MAX_PROGRAMS, MAX_SHELL_DEPTH } from "../platform/limits.ts";
import { carriedBy } from "./carried.ts";
import { afterOptions } from "./options.ts";
import { parsePowerShell } from "./powershell.ts";
import { type Program, programName, type Redirect, UNKNOWN } from "./program.ts";
import { hereDocText, printedText, type Variables, wordValue } from "./words.ts";
import { innerScript, withWrapped } from "./wrappers.ts";

// Doubling a variable in each assignment would otherwise fill memory.
const MAX_VARIABLE_CHARS = 100_000;
const MAX_CARRIERS = 4;

/** What one shell process remembers between commands. */
interface Shell {
  folders: string[];
  variables: Variables;
}

/** What a node's place in the syntax says about the programs in it. */
interface Setting
  extends Pick<Program, "runs" | "pipedIn" | "pipedOut" | "background" | "via" | "input" | "redirects"> {
  shell: Shell;
  found: Program[];
  source: string;
  /** Inside `bash -c` and the like, the text that is verbatim in the command line. */
  outerText?: string;
  depth: number;
}

/** Every setting has the same fields in the same order: V8 copies objects of one shape many times faster. */
function deeper(setting: Setting): Setting {
  const { runs, pipedIn, pipedOut, background, via, input, redirects, shell, found, source, outerText } = setting;
  const depth = setting.depth + 1;
  return { runs, pipedIn, pipedOut, background, via, input, redirects, shell, found, source, outerText, depth };
}

function subshell(setting: Setting): Setting {
  const { folders, variables } = setting.shell;
  return { ...setting, shell: { folders, variables: variables.size > 0 ? new Map(variables) : new Map() } };
}

function redirected(redirections: readonly Redirection[], setting: Setting): Pick<Setting, "input" | "redirects"> {
  const { variables } = setting.shell;
  let { input } = setting;
  const redirects: Redirect[] = [...setting.redirects];
  for (const redirection of redirections) {
    if (redirection.type === "HereDoc") input = hereDocText(redirection, variables);
    else if (redirection.target) {
      const path = wordValue(redirection.target, variables);
      const { operator } = redirection;
      if (operator === "<<<") input = path;
      else if (operator.endsWith("&") || path.startsWith("/dev/")) continue;
      else redirects.push({ path, mode: operator === "<" ? "read" : operator.endsWith(">>") ? "append" : "write" });
    }
  }
  return { input, redirects };
}

function remember(program: Program, { shell }: Setting): void {
  if (program.name === "cd" || program.name === "pushd") {
    const target = program.args.includes("-") ? UNKNOWN : (afterOptions(program.args)[0] ?? "~");
    shell.folders = [...shell.folders.slice(-50), target];
  } else if (program.name === "popd") shell.folders = shell.folders.slice(0, -1);
  else if (program.name === "read" || program.name === "unset")
    for (const name of program.args) shell.variables.delete(name);
}

/** Git Bash hands work to Windows' own shells. */
function windowsPrograms({ name, args, text, folders, runs, via }: Program): Program[] {
  const flag = /^(?:pwsh|powershell|cmd)$/i.test(name)
    ? args.findIndex((arg) => /^(?:-c|-command|\/\/?c)$/i.test(arg))
    : -1;
  const inner = flag === -1 ? [] : parsePowerShell(args.slice(flag + 1).join(" "));
  return inner.map((each) => ({
    ...each,
    text,
    via: [...via, name],
    folders: [...folders, ...each.folders],
    runs: each.runs === "always" ? runs : each.runs,
  }));
}

function visitCommand(command: Command, setting: Setting): void {
  if (setting.found.length + setting.shell.variables.size > MAX_PROGRAMS) throw new RangeError("too many programs");
  const { shell, via, runs, pipedIn, pipedOut, background } = setting;
  const text = setting.outerText ?? setting.source.slice(command.pos, command.end);
  if (/[$<>]\(|`/.test(text)) {
    const inner = { ...subshell(setting), input: undefined, redirects: [], pipedOut: true };
    library("unbash").forEachChild(command, (child) => visit(child, inner));
  }
  const env: Record<string, string> = {};
  for (const node of [...command.prefix, ...command.args]) {
    if (node.type !== "Assignment" || node.value.type !== "Word") continue;
    const value =
      (node.append ? (shell.variables.get(node.name) ?? UNKNOWN) : "") + wordValue(node.value, shell.variables);
    if (command.name && command.prefix.includes(node)) env[node.name] = value;
    else shell.variables.set(node.name, value.length > MAX_VARIABLE_CHARS ? UNKNOWN : value);
  }
  const { input, redirects } = redirected(command.redirects, setting);
  if (!command.name && redirects.length === 0) return;
  const path = command.name ? wordValue(command.name, shell.variables) : ":";
  const args = command.args.map((arg) => (arg.type === "Word" ? wordValue(arg, shell.variables) : arg.text));
  const [name, { folders }] = [programName(path), shell];
  const outer = { name, path, args, text, env, input, redirects, folders, via, runs, pipedIn, pipedOut, background };
  visitProgram(outer, setting);
}

function visitProgram(outer: Program, setting: Setting): void {
  const programs = withWrapped(outer);
  for (const program of programs) {
    setting.found.push(program);
    remember(program, setting);
    const onWindows = windowsPrograms(program);
    for (const inner of onWindows) setting.found.push(inner);
    const source = innerScript(program.name, program.args, program.input);
    if (source !== undefined) visitScript(source, program, setting);
    else if (program === programs.at(-1) && onWindows.length === 0) visitCarried(program, setting);
  }
}

/** The parser reads the rest of the text again for each substitution that is open, so depth is counted first. */
function parseShallow(source: string): ReturnType<typeof parse> {
  let open = 0;
  for (const [mark] of source.matchAll(/[$<>]\(|\)/g)) {
    open = mark === ")" ? Math.max(0, open - 1) : open + 1;
    if (open > MAX_SHELL_DEPTH) throw new RangeError("nested too deep");
  }
  return library("unbash").parse(source);
}

function visitScript(source: string, { name, text, input, via }: Program, setting: Setting): void {
  // A script on standard input is no part of its shell's own text, and a quote must show it.
  const fed = source === input && setting.outerText === undefined;
  const outerText = !fed ? text : setting.source.includes(source.trim()) ? undefined : setting.source;
  const inner = { source, outerText, via: [...via, name], input: undefined };
  visit(parseShallow(source), { ...subshell(setting), ...inner, depth: setting.depth + 10 });
}

function visitCarried(program: Program, outer: Setting): void {
  const carried = program.via.length < MAX_CARRIERS ? carriedBy(program) : undefined;
  if (!carried) return;
  const setting: Setting = { ...subshell(outer), runs: "maybe", redirects: [] };
  const folders = carried.elsewhere ? [UNKNOWN] : program.folders;
  setting.shell.folders = folders;
  const first = setting.found.length;
  if ("script" in carried) visitScript(carried.script, program, setting);
  else {
    const [path = "", ...args] = carried.words;
    const own = { name: programName(path), path, args, folders, via: [...program.via, program.name] };
    visitProgram({ ...program, ...own, runs: "maybe", redirects: [] }, setting);
  }
  for (const inner of setting.found.slice(first)) inner.guessed = true;
}

function visitPipeline({ commands }: Pipeline, setting: Setting): void {
  let { input } = setting;
  commands.forEach((command, index) => {
    const [pipedIn, pipedOut] = [setting.pipedIn || index > 0, setting.pipedOut || index < commands.length - 1];
    visit(command, { ...(commands.length > 1 ? subshell(setting) : setting), pipedIn, pipedOut, input });
    const last = command.type === "Command" ? setting.found.at(-1) : undefined;
    input = last && (last.name === "cat" && last.args.length === 0 ? last.input : printedText(last.name, last.args));
  });
}

/** Commands that are run for their answer, so that what follows their `&&` often does not run. */
const TESTS =
  /^(?:test |\[|! |false\b|grep |rg |which |command -v |git (?:diff|show-ref|rev-parse) .*--(?:quiet|verify|exit-code))/;

function visitAndOr({ commands, operators, end }: AndOr, setting: Setting): void {
  // The line's exit status is its last statement's, and says nothing of an earlier one.
  const statusHidden = end < setting.source.trimEnd().length;
  const lastOr = operators.lastIndexOf("||");
  let tested = false;
  commands.forEach((command, index) => {
    const after = operators[index - 1] === "&&" ? "on-success" : "maybe";
    // In `a && b || c` the whole can succeed although b never ran.
    const unsure = setting.runs === "maybe" || tested || index <= lastOr;
    visit(command, { ...setting, runs: index === 0 ? setting.runs : unsure ? "maybe" : after });
    tested ||= statusHidden && TESTS.test(setting.source.slice(command.pos, Math.min(command.end, command.pos + 200)));
  });
}

function visit(node: SyntaxNode, outer: Setting): void {
  if (outer.depth > MAX_SHELL_DEPTH) throw new RangeError("nested too deep");
  const setting = deeper(outer);
  const children = (inner: Setting): void => library("unbash").forEachChild(node, (child) => visit(child, inner));
  switch (node.type) {
    case "Command":
      visitCommand(node, setting);
      break;
    case "Pipeline":
      visitPipeline(node, setting);
      break;
    case "AndOr":
      visitAndOr(node, setting);
      break;
    case "Statement":
      visit(node.command, node.background ? { ...subshell(setting), background: true } : setting);
      break;
    case "Script":
      children(
        node.source === undefined
          ? setting
          : { ...setting, source: node.source, outerText: setting.outerText ?? setting.source },
      );
      break;
    case "Subshell":
      children(subshell(setting));
      break;
    case "Redirected":
      visit(node.command, { ...setting, ...redirected(node.redirects, setting) });
      break;
    case "If":
    case "While":
      library("unbash").forEachChild(node, (child) =>
        visit(child, child === node.clause ? setting : { ...setting, runs: "maybe" }),
      );
      break;
    case "For": {
      // The body is judged once, as its first round runs it.
      const [first] = node.wordlist ?? [];
      setting.shell.variables.set(node.name.value, first ? wordValue(first, setting.shell.variables) : UNKNOWN);
      children(setting);
      break;
    }
    case "Case":
    case "Function":
      children({ ...setting, runs: "maybe" });
      break;
    default:
      children(setting);
  }
}

export function parseBash(source: string): Program[] {
  const found: Program[] = [];
  const setting: Setting = {
    runs: "always",
    pipedIn: false,
    pipedOut: false,
    background: false,
    via: [],
    input: undefined,
    redirects: [],
    shell: { folders: [], variables: new Map() },
    found,
    source,
    outerText: undefined,
    depth: 0,
  };
  const { commands, errors } = parseShallow(source);
  // A shell runs a script line by line, and stops before the first that it cannot parse.
  const [error] = errors ?? [];
  const badLine = error ? source.lastIndexOf("\n", error.pos - 1) + 1 : Number.POSITIVE_INFINITY;
  for (const statement of commands) {
    const first = found.length;
    visit(statement, setting);
    if (statement.end > badLine) for (const program of found.slice(first)) program.malformed = true;
  }
  return found;
}
