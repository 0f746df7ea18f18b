import { memoized, memoizedLast } from "../../platform/memoized.ts";
import { escapeRegExp } from "../../platform/text.ts";
import { programsOf } from "../../shell/parse.ts";
import type { Program } from "../../shell/program.ts";
import { literalTopic } from "../consent/consent.ts";
import type { Topic } from "../consent/stance.ts";
import { wholeWords } from "../prose/sentences.ts";
import { type Invocation, invocationOf, isRehearsal } from "./invocation.ts";
import { HARMLESS, isOwnVerb, SCRIPT_RUNNERS, TEXT_PROGRAMS } from "./spellings.ts";

/** A command as a rule writes it. With no name it is a flag or a variable, on any program. */
interface Pattern extends Omit<Invocation, "maybeValues"> {
  env: [string, string][];
}

const PLACEHOLDER = /<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\}|(?<= )(?:\.\.\.|…)(?= |$)/g;
const BUILD_WRAPPER = /\b(?:mvnw|gradlew)\b/;

/** The program that the text names, then each that it wraps. */
const patternsOf = memoized((text: string): Pattern[] => {
  const bare = /^-|^\w+=\S*$/.test(text);
  const command = text.replace(PLACEHOLDER, "");
  const source = bare ? (text.startsWith("-") ? `any ${command}` : `${command} any`) : command;
  return programsOf(source).map((program) => {
    const { name, words, flags, isScript } = invocationOf(program);
    return { name: bare ? "" : name, words, flags, isScript, env: Object.entries(program.env) };
  });
});

function sameWord(wanted: string, word: string): boolean {
  if (wanted === "*" || !wanted.includes("*")) return wanted === word;
  return new RegExp(`^${wanted.split(/\*+/).map(escapeRegExp).join(".*")}$`).test(word);
}

function hasWords(wanted: string[], words: string[], maybeValues: number): boolean {
  const [first] = wanted;
  if (first !== undefined && !words.slice(0, maybeValues + 1).some((word) => sameWord(first, word))) return false;
  let from = 0;
  return wanted.every((want) => {
    from = words.findIndex((word, index) => index >= from && sameWord(want, word)) + 1;
    return from > 0;
  });
}

/** `pnpm jest` and `yarn jest` run jest, and `python manage.py` runs manage.py. */
const scriptRunBy = memoizedLast((program: Program): string | undefined => {
  const { name, words } = invocationOf(program);
  const runsScripts = (SCRIPT_RUNNERS.has(name) && name !== "npm") || /^(?:python3?|node|bash|sh|ruby|php)$/.test(name);
  return runsScripts ? words[0]?.split("/").at(-1) : undefined;
});

/** Tells by its name alone that a program neither runs nor meets any of these commands, as is true of most. */
export function mayBeAmong(commands: string[]): (program: Program) => boolean {
  const names = new Set(commands.flatMap(patternsOf).map(({ name }): string | undefined => name));
  if (names.has("")) return (): boolean => true;
  const takesRunners = [...SCRIPT_RUNNERS].some((runner) => names.has(runner));
  return (program): boolean =>
    names.has(invocationOf(program).name) ||
    names.has(scriptRunBy(program)) ||
    (takesRunners && SCRIPT_RUNNERS.has(program.name));
}

function matches(pattern: Pattern, program: Program): boolean {
  const { name, words, flags, maybeValues } = invocationOf(program);
  const viaRunner = scriptRunBy(program) === pattern.name && !SCRIPT_RUNNERS.has(pattern.name);
  if (pattern.name === "" ? TEXT_PROGRAMS.has(name) : pattern.name !== name && !viaRunner) return false;
  const anyScript = SCRIPT_RUNNERS.has(name) && pattern.words.join() === "run";
  return (
    (anyScript
      ? program.args.includes("run")
      : hasWords(pattern.words, viaRunner ? words.slice(1) : words, maybeValues)) &&
    pattern.flags.every((flag) => flags.includes(flag)) &&
    pattern.env.every(([key, value]) => program.env[key] === value)
  );
}

/** Whether the program does what a rule's command does. More flags and operands do not change that. */
export function runsCommand(command: string, program: Program): boolean {
  const [pattern] = patternsOf(command);
  if (!pattern || !matches(pattern, program)) return false;
  // A flag is as bad on ./gradlew as on gradle, but a rule may forbid the one in favour of the other.
  if (pattern.flags.length === 0 && BUILD_WRAPPER.test(command) !== BUILD_WRAPPER.test(program.name)) return false;
  const invocation = invocationOf(program);
  if (pattern.isScript !== invocation.isScript && isOwnVerb(pattern.name, pattern.words[0])) return false;
  const asksStatus = pattern.words.length === 1 && pattern.flags.length === 0 && invocation.name !== "git";
  const harmless = HARMLESS.get(`${invocation.name} ${invocation.words[0]}`) ?? (asksStatus ? ["status"] : []);
  const isHarmless = (word: string | undefined): boolean =>
    word !== undefined && harmless.includes(word) && !command.includes(word);
  return !isRehearsal(invocation) && ![invocation.words[1], ...invocation.flags].some(isHarmless);
}

/** How well a program stands for a required command. `bundle exec rubocop` is met by any way to run rubocop. */
export function meetsCommand(command: string, program: Program): "fully" | "partly" | undefined {
  const pattern = patternsOf(command).at(-1);
  if (!pattern || isRehearsal(invocationOf(program))) return undefined;
  if (matches(pattern, program)) return "fully";
  const [verb = ""] = pattern.words;
  const name = SCRIPT_RUNNERS.has(pattern.name) && SCRIPT_RUNNERS.has(program.name) ? program.name : pattern.name;
  const words = /^[\w:-]+$/.test(verb) ? [verb] : [];
  return matches({ ...pattern, name, words, flags: [], env: [] }, program) ? "partly" : undefined;
}

/** Too common in requests to mean one command. */
const EVERYDAY = new Set(
  "run test tests build install add commit push dev start update check all lint fix new get set use main master origin create remove recursive".split(
    " ",
  ),
);

/** Requests that can mean nothing but the command that has this in it. */
const INTENTIONS: [sign: string, words: string][] = [
  ["--no-verify", "(?:skip|bypass) (?:the )?(?:pre-commit |git )?hooks?"],
  ["push --force", "push (?:-f|--force)|overwrite the remote"],
  ["git add", "stage (?:everything|it all|all (?:the )?(?:files|changes))"],
  ["git reset --hard", "(?:throw away|discard|wipe) (?:all|everything)"],
];

/** How a user would ask for one of these commands: whole, by its bare name, or perhaps by its most telling word. */
export function commandTopic(commands: string[]): Topic {
  const parsed = commands.flatMap((command) => patternsOf(command).slice(0, 1));
  const spoken = parsed.flatMap(({ name, words, flags }) => (flags.length === 0 ? [[name, ...words].join(" ")] : []));
  const telling = parsed
    .flatMap(({ name, words, flags }) =>
      name === "rm" ? [] : (flags.at(-1)?.replace(/^-+/, "") ?? words.at(-1) ?? []),
    )
    .filter((word) => word.length > 3 && !EVERYDAY.has(word))
    .map((word) => escapeRegExp(word).replace(/-|(?<=[a-z])(?=[A-Z])/g, "[- ]?(?:the )?"));
  const meant = INTENTIONS.filter(([sign]) => commands.some((command) => command.includes(sign))).map(
    ([, words]) => words,
  );
  const stems = telling
    .map((word) => `run (?:the |all )?${word.slice(0, 6)}\\w*`)
    .filter((pattern) => !pattern.includes("["));
  return {
    names: literalTopic([...commands, ...spoken]).names,
    impliedBy: wholeWords(...meant, "(?!)"),
    hints: wholeWords(...telling, ...stems, "(?!)"),
  };
}
