import type { Command, HereDoc, Word, WordPart } from "unbash";
import { MAX_COMMAND_CHARS } from "../platform/limits.ts";
import { UNKNOWN } from "./program.ts";

export type Variables = Map<string, string>;

const WELL_KNOWN: Record<string, string> = { HOME: "~", TMPDIR: "/tmp", PWD: "." };

function variable(name: string, variables: Variables): string {
  return variables.get(name) ?? (Object.hasOwn(WELL_KNOWN, name) ? (WELL_KNOWN[name] ?? UNKNOWN) : UNKNOWN);
}

export function hereDocText({ body, operator }: HereDoc, variables: Variables): string {
  const text = body.parts ? joinParts(body.parts, variables) : body.text;
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}

/** What `echo` or `printf` prints. */
export function printedText(name: string, args: string[]): string | undefined {
  const withEscapes = (text: string): string => text.replaceAll("\\n", "\n").replaceAll("\\t", "\t");
  if (args.reduce((length, arg) => length + arg.length, 0) > MAX_COMMAND_CHARS) return undefined;
  if (name === "echo") {
    const flags = /^-[neE]+$/.test(args[0] ?? "") ? (args[0] ?? "") : "";
    const text = args.slice(flags ? 1 : 0).join(" ");
    return `${flags.includes("e") ? withEscapes(text) : text}\n`;
  }
  if (name !== "printf") return undefined;
  const [format = "", ...values] = args;
  let text = "";
  do text += withEscapes(format).replace(/%[sbd]/g, () => values.shift() ?? "");
  while (text.length < MAX_COMMAND_CHARS && values.length > 0 && /%[sbd]/.test(format));
  return text;
}

/** What `$(…)` gives, for the forms whose output can be read off: a here-document, an echo, a temp path. */
function substitution(command: Command, variables: Variables): string {
  const name = command.name?.value ?? "";
  if (name === "mktemp") return "/tmp/mktemp";
  // The repository's top stands for the folder itself: either way it is the same repository.
  if (name === "pwd" || (name === "git" && command.args.some(({ text }) => text === "--show-toplevel"))) return ".";
  const hereDoc = command.redirects.find((redirect) => redirect.type === "HereDoc");
  const args = command.args.map((arg) => (arg.type === "Word" ? wordValue(arg, variables) : arg.text));
  const text = name === "cat" && hereDoc ? hereDocText(hereDoc, variables) : printedText(name, args);
  return text?.trimEnd() ?? UNKNOWN;
}

function partValue(part: WordPart, variables: Variables): string {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
    case "Glob":
      return part.value;
    case "DoubleQuoted":
    case "LocaleString":
      return joinParts(part.parts, variables);
    case "SimpleExpansion":
      return variable(part.text.slice(1), variables);
    case "ParameterExpansion":
      return part.operation && part.operation.type !== "Default" ? UNKNOWN : variable(part.parameter, variables);
    case "CommandExpansion": {
      const [only, ...others] = part.script?.commands ?? [];
      return only?.command.type === "Command" && others.length === 0 ? substitution(only.command, variables) : UNKNOWN;
    }
    case "BraceExpansion":
    case "ExtendedGlob":
      return part.text;
    default:
      return UNKNOWN;
  }
}

function joinParts(parts: readonly WordPart[], variables: Variables): string {
  return parts.reduce((text, part) => bounded(text + partValue(part, variables)), "");
}

/** Variables that hold each other can spell more text than memory holds. */
function bounded(text: string): string {
  if (text.length > MAX_COMMAND_CHARS) throw new RangeError("a word is too long");
  return text;
}

/** A word as the program receives it. */
export function wordValue(word: Word, variables: Variables): string {
  return word.parts ? joinParts(word.parts, variables) : word.value;
}
