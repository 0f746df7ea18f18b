import { memoizedLast } from "../../platform/memoized.ts";
import { GIT_VALUED, GIT_VERB_VALUED } from "../../shell/git.ts";
import { afterOptions, parseArgs } from "../../shell/options.ts";
import type { Program } from "../../shell/program.ts";
import { COMMAND_ALIASES, FLAG_ALIASES, GLOBAL_VALUED, PROGRAM_ALIASES, SCRIPT_RUNNERS } from "./spellings.ts";

/** A command with its spellings evened out: `npm run test` is `npm t`, and `rm -fr` is `rm --recursive --force`. */
export interface Invocation {
  name: string;
  words: string[];
  flags: string[];
  /** Whether `run` stood before the words. */
  isScript: boolean;
  /** How many of the first words may be the values of options that we do not know. */
  maybeValues: number;
}

const WITH_FLAG_ALIASES = new Set([...FLAG_ALIASES.keys()].map((key) => key.split(" ")[0]));

function normalise({ name: written, args }: Program): Invocation {
  const name = PROGRAM_ALIASES.get(written) ?? written;
  const global = name === "git" ? GIT_VALUED : (GLOBAL_VALUED.get(name) ?? []);
  const verb = afterOptions(args, global)[0] ?? "";
  const rest = name === "git" ? afterOptions(args, global) : args;
  const leading = parseArgs(args.slice(0, args.length - rest.length), global).options;
  const valued = name === "git" ? (Object.hasOwn(GIT_VERB_VALUED, verb) ? GIT_VERB_VALUED[verb] : []) : global;
  // `-DskipTests` and `-auto-approve` are one flag each, not a cluster of letters.
  const isLong = (arg: string): boolean => name !== "git" && /^-[A-Za-z][\w.-]{4,}/.test(arg);
  const { options, operands } = parseArgs(
    rest.map((arg) => (isLong(arg) ? `-${arg}` : arg)),
    valued,
  );
  const words = operands.filter((word) => !(name === "cargo" && word.startsWith("+")));
  if (name === "yarn" && words[0] === "workspace") words.splice(0, 2);
  const isScript = SCRIPT_RUNNERS.has(name) && /^run(?:-script)?$/.test(words[0] ?? "") && words.length > 1;
  if (isScript) words.shift();
  if (words[0]) words[0] = COMMAND_ALIASES.get(`${name} ${words[0]}`) ?? words[0];
  const flags: string[] = [];
  const aliased = WITH_FLAG_ALIASES.has(name);
  for (const { name: flag, value } of leading.concat(options)) {
    const plain =
      (aliased && (FLAG_ALIASES.get(`${name} ${words[0]} ${flag}`) ?? FLAG_ALIASES.get(`${name} ${flag}`))) || flag;
    flags.push(plain);
    if (value !== undefined) flags.push(`${plain}=${value}`);
  }
  if (name === "git" && verb === "push" && words.some((word) => word.startsWith("+"))) flags.push("--force");
  const firstSure = words.findIndex((word) => !/^-[^=]*$/.test(rest[rest.indexOf(word) - 1] ?? ""));
  return { name, words, flags, isScript, maybeValues: Math.max(0, firstSure) };
}

export const invocationOf = memoizedLast(normalise);

/** Whether it only asks for help or a version, or rehearses. */
export function isRehearsal({ words, flags }: Invocation): boolean {
  const asksVersion = words.length === 0 && flags.length === 1 && /^-[vV]$/.test(flags[0] ?? "");
  const rehearses = flags.some((flag) => /^--(?:help|version|dry-run|dryrun)$/.test(flag));
  return asksVersion || rehearses || words[0] === "help" || (words[0] === "version" && words.length === 1);
}
