import type { Command, HereDoc, Word, WordPart } from "unbash";
import { UNKNOWN } from "./program.ts";

export type Variables = Map<string, string>;

const WELL_KNOWN: Record<string, string> = { HOME: "~", TMPDIR: "/tmp", PWD: "." };

function variable(name: string, variables: Variables): string {
  return variables.get(name) ?? (Object.hasOwn(WELL_KNOWN, name) ? (WELL_KNOWN[name] ?? UNKNOWN) : UNKNOWN);
}

export function hereDocText({ body, operator }: HereDoc, variables: Variables): string {
  const text = body.parts ? body.parts.map((part) => partValue(part, variables)).join("") : body.text;
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}

/** What `echo` or `printf` prints. */
export function printedText(name: string, args: string[]): string | undefined {
  const withEscapes = (text: string): string => text.replaceAll("\\n", "\n").replaceAll("\\t", "\t");
  if (name === "echo") {
    const flags = /^-[neE]+$/.test(args[0] ?? "") ? (args[0] ?? "") : "";
    const text = args.slice(flags ? 1 : 0).join(" ");
    return `${flags.includes("e") ? withEscapes(text) : text}\n`;
  }
  if (name !== "printf") return undefined;
  const [format = "", ...values] = args;
  let text = "";
  do text += withEscapes(format).replace(/%[sbd]/g, () => values.shift() ?? "");
  while (values.length > 0 && /%[sbd]/.test(format));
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
      return part.parts.map((inner) => partValue(inner, variables)).join("");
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

/** A word as the program receives it. */
export function wordValue(word: Word, variables: Variables): string {
  return word.parts ? word.parts.map((part) => partValue(part, variables)).join("") : word.value;
}
