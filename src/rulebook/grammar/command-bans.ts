import { runsCommand } from "../../rules/commands/pattern.ts";
import { programsOf } from "../../shell/parse.ts";
import type { CheckUse } from "../rule.ts";
import { type Atom, isCommand, isPath, takeObjects } from "./atoms.ts";
import { type Ban, type BanReader, use } from "./demand.ts";
import { NAMED_ACTIONS } from "./named-actions.ts";
import { isProgram, RUNNERS } from "./programs.ts";
import { takeVerbs } from "./verbs.ts";

const isFlag = (text: string): boolean => text.startsWith("-");

function covers(general: string, specific: string): boolean {
  return programsOf(specific.replace(/<[^<>]*>/g, "x"))
    .slice(0, 1)
    .some((program) => runsCommand(general, program));
}

function commandChecks(
  ban: Ban,
  commands: string[],
  tail: string,
  more: { except?: string[]; askedBy?: string[] } = {},
): CheckUse[] {
  // A placeholder stands for words that code does not have, and a lone `--` is no flag.
  const limits = {
    unread: commands.find((command) => /[<[{…]|\S \.\.\.| --(?: |$)/.test(command)),
    ...ban.limits(tail),
  };
  limits.condition ??= limits.except?.find((text) => !isCommand({ text, from: "code" }));
  // A lead on every use of git would only be noise.
  if (limits.condition && commands.includes("git")) return [];
  if (ban.polarity === "ask") return [use("ask-first", { commands, askedBy: more.askedBy }, limits)];
  const offered = [
    ...ban.alternatives.filter((atom) => isCommand(atom)).map(({ text }) => text),
    ...(limits.except ?? []),
  ];
  // `git add <file>` is offered in place of `git add -A`, and must not excuse it.
  const allowed = [...new Set(offered)].filter(
    (alternative) => !commands.some((command) => covers(alternative, command)),
  );
  const banned = commands.filter(
    (command) => !offered.some((alternative) => isFlag(alternative) && command.endsWith(` ${alternative}`)),
  );
  const [chosen] = ban.alternatives.map(({ text }) => text).filter((text) => allowed.includes(text) && !isFlag(text));
  if (
    chosen &&
    allowed.length === 1 &&
    !more.askedBy &&
    !more.except &&
    commands.every((command) => !/(?:^| )-|^git |^rm\b/.test(command))
  ) {
    return [use("tool-choice", { use: chosen, instead: banned }, limits)];
  }
  const except = [
    ...(more.except ?? []),
    ...allowed.filter((text) => !banned.some((command) => isFlag(text) && command.includes(text))),
    ...(/\bdirectly\b/i.test(tail) && !more.askedBy ? RUNNERS : []),
  ];
  return banned.length > 0
    ? [use("forbidden-command", { commands: banned, except, askedBy: more.askedBy }, limits)]
    : [];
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
  const spared =
    /lease/i.test(ban.topic) && !/(?:not even|including|or|nor) `?(?:git push )?--force-with-lease/i.test(ban.topic);
  return commandChecks(
    ban,
    commands.filter((command) => !spared || !command.includes("lease")),
    tail,
    { askedBy: found.flatMap(({ askedBy }) => askedBy) },
  );
};

function withFlags(commands: Atom[], flags: Atom[]): string[] {
  return commands.flatMap((command) => flags.map((flag) => `${command.text} ${flag.text}`));
}

export const commandBan: BanReader = (ban) => {
  const byGit = /^(commit|push)(?:t?ing)? (?:with|using) (?=⟦|-)/i.exec(ban.rest);
  const { verbs, rest: afterVerbs } = takeVerbs(ban.rest.slice(byGit?.[0].length));
  if (verbs.some((verb) => !["run", "use", "call", "add", "touch"].includes(verb))) return undefined;
  // After "run", even an everyday word such as "black" is the program.
  const named = afterVerbs.replace(/^[a-z]+(?=$| (?:directly|here|or)\b)/, (word) =>
    verbs.includes("run") && isProgram(word) ? ban.atoms.mask(`\`${word}\``) : word,
  );
  const pronoun = /^(?:it|them|this|these)\b/i.exec(afterVerbs)?.[0];
  const { objects, rest } = pronoun
    ? { objects: ban.antecedents, rest: afterVerbs.slice(pronoun.length) }
    : takeObjects(named, ban.atoms);
  const commands = objects.filter(
    (atom) =>
      isCommand(atom, verbs.includes("run")) &&
      !(verbs.includes("call") && atom.text === "sleep") &&
      !(verbs.includes("touch") && isPath(atom)),
  );
  if (commands.length === 0 || (verbs.includes("add") && !commands.every(({ text }) => isFlag(text)))) return undefined;

  // To change a file with sed is `sed -i`.
  if (commands.length === 1 && commands[0]?.text === "sed" && /^ (?:to|for) (?:edit|chang|modif)\w* files$/i.test(rest))
    return commandChecks(ban, ["sed -i"], "");
  const [, link = "", linked = ""] = /^ (with|without|to|on|in|for|when running) (.+)/i.exec(rest) ?? [];
  const other = takeObjects(
    linked.replace(/^[A-Z]\w+/, (name) =>
      isProgram(name.toLowerCase()) ? ban.atoms.mask(`\`${name.toLowerCase()}\``) : name,
    ),
    ban.atoms,
  );
  const others = other.objects.filter((atom) => isCommand(atom));
  const ownFlags = commands.every(({ text }) => isFlag(text));
  if (others.length > 0 && others.every(({ text }) => isFlag(text)) && !ownFlags) {
    const texts = commands.map(({ text }) => text);
    if (link === "without") return commandChecks(ban, texts, other.rest, { except: withFlags(commands, others) });
    if (link === "with") return commandChecks(ban, withFlags(commands, others), other.rest);
  }
  if (others.length > 0 && ownFlags && link !== "without")
    return commandChecks(ban, withFlags(others, commands), other.rest);
  // In "`git add -A` or `--all`" the flag belongs to the command before it.
  const stem = /^(.+?) -/.exec(commands[0]?.text ?? "")?.[1] ?? (byGit ? `git ${byGit[1]?.toLowerCase()}` : undefined);
  // Many programs have a --force; under a heading about git, it is git's that is meant.
  const owner =
    stem ?? (ownFlags && commands[0]?.text === "--force" && /\b(?:git|push)\b/i.test(ban.topic) ? "git" : undefined);
  const texts = commands.map(({ text }) => (isFlag(text) && owner ? `${owner} ${text}` : text));
  const tooShort = texts.some((text) => /^-\w$/.test(text)) ? ` on the command that is meant${rest}` : rest;
  return commandChecks(ban, texts, tooShort);
};

export const askedActionBan: BanReader = ({ rest, polarity, limits }) => {
  const dependency =
    /^(?:(?:add|install|introduc|pull)(?:e|ing)?(?: in)?(?: or (?:add|install|upgrad|updat|remov)(?:e|ing)?)? |(?=(?:any |a )?(?:new|third|ext|add)))(?:(?:any|a|an|new|third-party|external|extra|additional|(npm|python|runtime)) )*(?:dependenc(?:y|ies)|deps|packages?|librar(?:y|ies)|crates?|gems?|(?<=install(?:ing)? )anything)\b/i.exec(
      rest,
    );
  if (dependency)
    return [
      use(
        "ask-first",
        { action: "add-dependency" },
        { unread: dependency[1], ...limits(rest.slice(dependency[0].length)) },
      ),
    ];
  const deletion =
    polarity === "ask"
      ? /^(?:delet|remov)(?:e|ing) (?:any |a )?(?:files?(?: or (?:directories|folders))?|anything)\b/i.exec(rest)
      : null;
  return deletion ? [use("ask-first", { action: "delete-file" }, limits(rest.slice(deletion[0].length)))] : undefined;
};
