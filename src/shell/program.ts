/** Stands in a word for what only the running shell knows, such as an unset variable. */
export const UNKNOWN = "\uFFFC";

export function isKnown(value: string): boolean {
  return !value.includes(UNKNOWN);
}

export interface Redirect {
  mode: "read" | "write" | "append";
  path: string;
}

/** One program that a command line runs. A wrapper and the program that it starts are one each. */
export interface Program {
  /** Without its folder or `.exe`. */
  name: string;
  /** The first word as written, such as `./gradlew`. */
  path: string;
  args: string[];
  /** Its part of the command line, verbatim. */
  text: string;
  /** The variables set for it alone. */
  env: Record<string, string>;
  /** The wrappers that start it, outermost first: `["sudo"]`, `["uv"]` for `uv run`. */
  via: string[];
  /** The folders changed into before it, in order. */
  folders: string[];
  /** Its standard input, where the command line spells that out. */
  input?: string;
  redirects: Redirect[];
  /** `on-success` follows `&&`; `maybe` follows `||` or stands in a branch or a function. */
  runs: "always" | "on-success" | "maybe";
  /** Whether it reads another program's output, and whether its own goes to one, which hides its exit status. */
  pipedIn: boolean;
  pipedOut: boolean;
  background: boolean;
  /** It is only named in the arguments of a program that may start it. */
  guessed?: boolean;
  /** It stands on or after a line that does not parse. */
  malformed?: boolean;
}

export function programName(word: string): string {
  if (!/[\\/.]/.test(word)) return word;
  return (word.split(/[\\/]/).at(-1) ?? word).replace(/\.(?:exe|cmd|bat)$/i, "");
}
