import { gitCommand } from "./git.ts";
import { hasOption, optionValues, type ParsedArgs, parseArgs } from "./options.ts";
import type { Program } from "./program.ts";
import { printedText } from "./words.ts";

export interface FileEffect {
  operation: "read" | "edit" | "write" | "delete";
  /** As written, relative to the program's folder. */
  path: string;
  /** The text put there, where the command line spells it out. */
  added?: string;
  /** False where a program's own output lands in the file, as a generator's does. */
  byHand: boolean;
}

const READERS = new Set([
  "cat",
  "head",
  "tail",
  "less",
  "more",
  "bat",
  "nl",
  "tac",
  "xxd",
  "od",
  "strings",
  "base64",
  "cut",
  "sort",
  "diff",
]);
/** Their first operand is a pattern or a script, unless an option gives that. */
const SEARCHERS = new Set(["grep", "egrep", "rg", "awk", "jq", "yq", "sed", "gsed", "perl"]);
const SEARCH_VALUED = [
  "-e",
  "-f",
  "-A",
  "-B",
  "-C",
  "-m",
  "-g",
  "-t",
  "--glob",
  "--type",
  "--include",
  "--exclude",
  "--exclude-dir",
  "--expression",
];

const effects = (operation: FileEffect["operation"], paths: string[], added?: string): FileEffect[] =>
  paths
    .filter((path) => path !== "" && path !== "-" && path !== "{}")
    .map((path) => ({ operation, path, added, byHand: true }));

function searcherEffects({ name, args }: Program): FileEffect[] {
  const edits = /sed$|^perl$|^yq$/.test(name) && args.some((arg) => /^-[nprlaswEuz0-7]{0,6}i|^--in-?place/.test(arg));
  // BSD sed takes the backup suffix as a word of its own, and GNU sed glues it on.
  const words = edits
    ? args.filter((arg) => arg !== "").map((arg) => arg.replace(/^(-[nprlaswEuz0-7]{0,6}i)\W.*/, "$1"))
    : args;
  const parsed = parseArgs(words, SEARCH_VALUED);
  const files = hasOption(parsed, "-e", "-f", "--expression") ? parsed.operands : parsed.operands.slice(1);
  if (edits) return effects("edit", files);
  return name === "perl" || hasOption(parsed, "-l", "-q", "-c", "--files") ? [] : effects("read", files);
}

function copyEffects(name: string, parsed: ParsedArgs): FileEffect[] {
  const [folder] = optionValues(parsed, "-t");
  const target = folder ? `${folder}/` : parsed.operands.at(-1);
  const sources = folder ? parsed.operands : parsed.operands.slice(0, -1);
  if (!target || sources.length === 0) return [];
  const intoFolder = sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(target);
  const targets = intoFolder ? sources.map((source) => `${target}/${source.split("/").at(-1)}`) : [target];
  return [...(name === "mv" ? effects("delete", sources) : []), ...effects("write", targets)];
}

function gitEffects(program: Program): FileEffect[] {
  const git = program.args.includes("rm") || program.args.includes("mv") ? gitCommand(program) : undefined;
  if (!git || (git.verb !== "rm" && git.verb !== "mv") || hasOption(git, "--cached", "-n", "--dry-run")) return [];
  const folders = git.folders.slice(program.folders.length);
  const within = (path: string): string =>
    folders.reduceRight((rest, folder) => (rest.startsWith("/") ? rest : `${folder}/${rest}`), path);
  return ownEffects({ ...program, name: git.verb, args: ["--", ...git.operands.map(within)] });
}

function ownEffects(program: Program): FileEffect[] {
  const { name, args, input } = program;
  if (SEARCHERS.has(name)) return searcherEffects(program);
  if (READERS.has(name))
    return effects("read", parseArgs(args, name === "cat" ? [] : ["-n", "-c", "-d", "-k"]).operands);
  if (name === "git") return gitEffects(program);
  if (name === "cp" || name === "mv") return copyEffects(name, parseArgs(args, ["-t"]));
  if (name === "rm" || name === "unlink" || name === "trash") return effects("delete", parseArgs(args).operands);
  if (name === "truncate") return effects("edit", parseArgs(args, ["-s"]).operands);
  if (name !== "tee") return [];
  const parsed = parseArgs(args);
  const written = effects(hasOption(parsed, "-a", "--append") ? "edit" : "write", parsed.operands, input);
  return written.map((effect) => ({ ...effect, byHand: input !== undefined }));
}

/** The files that a program reads or changes, through its operands and its redirects. */
export function fileEffectsOf(program: Program): FileEffect[] {
  const { name, args, input, redirects } = program;
  const own = ownEffects(program);
  if (redirects.length === 0) return own;
  const added = name === "cat" && args.length === 0 ? input : printedText(name, args);
  const byHand = added !== undefined || /^(?:g?sed|awk|jq|:)$/.test(name);
  const operations = { read: "read", write: "write", append: "edit" } as const;
  return [...own, ...redirects.map(({ mode, path }) => ({ operation: operations[mode], path, added, byHand }))];
}
