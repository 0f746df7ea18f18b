import { runsCommand } from "../../rules/commands/pattern.ts";
import { programsOf } from "../../shell/parse.ts";
import type { CheckUse } from "../rule.ts";
import { isCommand, takeObjects } from "./atoms.ts";
import { type Ban, type BanReader, objectsOf, use } from "./demand.ts";
import { NAMED_ACTIONS } from "./named-actions.ts";
import { RUNNERS } from "./programs.ts";
import { takeVerbs } from "./verbs.ts";

const isFlag = (text: string): boolean => text.startsWith("-");

/** A placeholder stands for words that code does not have, and a lone `--` is no flag. */
const INEXACT = /[<[{…]|\S \.\.\.| --(?: |$)/;
const DEPENDENCY =
  /^(?:(?:add|install|introduc|pull)(?:e|ing)?(?: in)?(?: or (?:add|install|upgrad|updat|remov)(?:e|ing)?)? |(?=(?:any |a )?(?:new|third|ext|add)))(?:(?:any|a|an|new|third-party|external|extra|additional|(npm|python|runtime)) )*(?:dependenc(?:y|ies)|deps|packages?|librar(?:y|ies)|crates?|gems?|(?<=install(?:ing)? )anything)\b/i;
const DELETION = /^(?:delet|remov)(?:e|ing) (?:any |a )?(?:files?(?: or (?:directories|folders))?|anything)\b/i;

function covers(general: string, specific: string): boolean {
  const [program] = programsOf(specific.replace(/<[^<>]*>/g, "x"));
  return program !== undefined && runsCommand(general, program);
}

function commandChecks(ban: Ban, commands: string[], tail: string, askedBy?: string[], spared?: string[]): CheckUse[] {
  // "npm/yarn install" may or may not ban all of npm.
  const shorthand = /(?:\w+\/)+\w+ (?:install|run|add)\b/.exec(ban.rest)?.[0];
  const limits = { unread: commands.find((command) => INEXACT.test(command)) ?? shorthand, ...ban.limits(tail) };
  limits.condition ??= limits.except?.find((text) => !isCommand({ text, from: "code" }));
  // A lead on every use of git would only be noise.
  if (limits.condition && commands.includes("git")) return [];
  if (ban.polarity === "ask") return [use("ask-first", { commands, askedBy }, limits)];
  const alternatives = ban.alternatives.filter((atom) => isCommand(atom)).map(({ text }) => text);
  const offered = [...new Set([...alternatives, ...(limits.except ?? [])])];
  // `git add <file>` is offered in place of `git add -A`, and must not excuse it.
  const allowed = offered.filter((other) => !commands.some((command) => covers(other, command)));
  const banned = commands.filter((command) => !offered.some((other) => isFlag(other) && command.endsWith(` ${other}`)));
  const chosen = alternatives.find((text) => allowed.includes(text) && !isFlag(text));
  const areTools = !askedBy && !spared && !commands.some((command) => /(?:^| )-|^git |^rm\b/.test(command));
  if (chosen && allowed.length === 1 && areTools) return [use("tool-choice", { use: chosen, instead: banned }, limits)];
  const except = [
    ...(spared ?? []),
    ...allowed.filter((text) => !banned.some((command) => isFlag(text) && command.includes(text))),
    ...(/\bdirectly\b/i.test(tail) && !askedBy ? RUNNERS : []),
  ];
  return banned.length > 0 ? [use("forbidden-command", { commands: banned, except, askedBy }, limits)] : [];
}

export const namedActionBan: BanReader = (ban) => {
  const found = [];
  let rest = ban.rest;
  for (let next = rest; ; next = rest.replace(/^(?: \{[^}]*\})?(?:,? (?:or|and|nor) |, )/, "")) {
    const start = next;
    const action = NAMED_ACTIONS.find(({ phrase }) => phrase.test(start));
    if (!action || (found.length > 0 && start === rest)) break;
    found.push(action);
    rest = start.replace(action.phrase, "");
  }
  if (found.length === 0) return undefined;
  // "Never start the dev server (`make serve`)" says which command it means.
  const [, spelled = "", tail = rest] = /^ (?:with |via |using )?(\{[^}]*\}|⟦\d+⟧(?: or ⟦\d+⟧)*)(.*)/.exec(rest) ?? [];
  const named = ban.atoms.in(spelled).filter((atom) => isCommand(atom, true) && !isFlag(atom.text));
  const commands = [...new Set([...named.map(({ text }) => text), ...found.flatMap((action) => action.commands)])];
  const spared = /lease/i.test(ban.topic) && !/(?:even|including|or) `?(?:git push )?--force-with/i.test(ban.topic);
  const askedBy = found.flatMap((action) => action.askedBy);
  const meant = commands.filter((command) => !spared || !command.includes("lease"));
  return commandChecks(ban, meant, tail, askedBy);
};

const withFlags = (commands: string[], flags: string[]): string[] =>
  commands.flatMap((command) => flags.map((flag) => `${command} ${flag}`));

export const commandBan: BanReader = (ban) => {
  const byGit = /^(commit|push)(?:t?ing)? (?:with|using) (?=⟦|-)/i.exec(ban.rest);
  const { verbs, rest: afterVerbs } = takeVerbs(ban.rest.slice(byGit?.[0].length));
  if (verbs.some((verb) => !["run", "use", "call", "add"].includes(verb))) return undefined;
  const { objects, rest } = objectsOf(afterVerbs, ban);
  const commands = objects.filter((atom) => isCommand(atom, verbs.includes("run"))).map(({ text }) => text);
  const ownFlags = commands.every(isFlag);
  if (commands.length === 0 || (verbs.includes("add") && !ownFlags)) return undefined;
  if (verbs.includes("call") && commands.includes("sleep")) return undefined;

  const [, link = "", linked = ""] = /^ (with|without|to|on|in|for|when running) (.+)/i.exec(rest) ?? [];
  const other = takeObjects(linked, ban.atoms);
  const others = other.objects.filter((atom) => isCommand(atom)).map(({ text }) => text);
  if (others.length > 0 && others.every(isFlag) && !ownFlags) {
    if (link === "without") return commandChecks(ban, commands, other.rest, undefined, withFlags(commands, others));
    if (link === "with") return commandChecks(ban, withFlags(commands, others), other.rest);
  }
  if (others.length > 0 && ownFlags && link !== "without")
    return commandChecks(ban, withFlags(others, commands), other.rest);
  // In "`git add -A` or `--all`" the flag belongs to the command before it. Beside git, so does a lone `--force`.
  const stem = /^(.+?) -/.exec(commands[0] ?? "")?.[1] ?? (byGit && `git ${byGit[1]?.toLowerCase()}`);
  const owner = stem ?? (commands[0] === "--force" && /\b(?:git|push)\b/i.test(ban.topic) && "git");
  const texts = commands.map((text) => (isFlag(text) && owner ? `${owner} ${text}` : text));
  return commandChecks(ban, texts, texts.some((text) => /^-\w$/.test(text)) ? ` on the command meant${rest}` : rest);
};

export const askedActionBan: BanReader = ({ rest, polarity, limits }) => {
  const dependency = DEPENDENCY.exec(rest);
  const [taken, unread] = dependency ?? (polarity === "ask" ? DELETION.exec(rest) : null) ?? [];
  const action = dependency ? "add-dependency" : "delete-file";
  return taken ? [use("ask-first", { action }, { unread, ...limits(rest.slice(taken.length)) })] : undefined;
};
