import type { CheckUse } from "../rule.ts";
import { type Atom, isCommand, isPath, takeObjects } from "./atoms.ts";
import type { Clause } from "./clauses.ts";
import { askedActionBan, commandBan, namedActionBan } from "./command-bans.ts";
import { type Ban, inDoubt } from "./demand.ts";
import { branchBan, unaskedGitBan } from "./git-bans.ts";
import { pathBan } from "./path-bans.ts";
import type { Sentence } from "./sentence.ts";
import { type Limits, mergeLimits, readTail } from "./tail.ts";
import { phraseBan, textBan } from "./text-bans.ts";
import type { StatedChoices } from "./tool-choices.ts";
import { takeVerbs } from "./verbs.ts";
import { isMadeOf, words } from "./words.ts";

/** The first that understands a ban reads it. */
const BAN_READERS = [branchBan, unaskedGitBan, namedActionBan, askedActionBan, phraseBan, commandBan, pathBan, textBan];

/** So general that "silence the compiler with X" forbids X as such. */
const ANY_PURPOSE = words(
  "install commit push run silence suppress bypass skip disable log debug cast type lint compiler linter checker error warning test check hook thing anything everything code package dependencies",
);

/** What "it" stands for: the subject of an earlier clause or sentence. */
function antecedentsOf(index: number, { clauses, atoms, around }: Sentence): Atom[] {
  const earlier = clauses.slice(0, index).find(({ text }) => /⟦|\/|\w\.\w/.test(text))?.text;
  const subject = (earlier ?? atoms.mask(around.earlier.at(-1) ?? "")).replace(
    /^(?:(?:the|all|any) )?(?:\w+ ){0,2}?(?:in|under|inside|at) (?=⟦|\S*\/)|^(?:stay|keep) out of /i,
    "",
  );
  return takeObjects(subject, atoms).objects;
}

export function banChecks(clause: Clause, sentence: Sentence, choices: StatedChoices, offered: Atom[]): CheckUse[] {
  const index = sentence.clauses.indexOf(clause);
  const { clauses, atoms, topic, shared, label } = sentence;
  const at = clauses.findLastIndex(({ polarity }, each) => each < index && polarity === "plain");
  const [previous, choice] = [clauses[at]?.text, choices[at]];
  if (clause.polarity === "plain" || (clause.polarity === "contrast" && !choice)) return [];
  // "Build with A and not with B".
  const rest = clause.polarity === "contrast" ? clause.rest.replace(/^(?:with|via|through|using) /i, "") : clause.rest;
  const { objects: named } = takeObjects(rest, atoms);
  const paired =
    named.length > 0 && /^(?:never|no|not|and not|instead of|rather than|in place of|over) /i.test(clause.text);
  // After a description, or the name of a file, "no `X`" goes on describing.
  const describes =
    previous !== undefined &&
    (choice?.objects.some((atom) => isPath(atom) && !atom.text.endsWith("/")) ??
      (previous.split(" ").length > 3 || (previous.includes("⟦") && previous !== label)));
  if (paired && describes && !choice?.firm && !named.every((atom) => isCommand(atom) && atom.text.includes(" ")))
    return [];
  // In "Use A for scripts, never B", the limits of the first half are those of the second.
  const inherited: Limits =
    paired && choice ? (choice.soft ? { condition: "prefer" } : readTail(choice.tail, atoms)) : {};
  const ban: Ban = {
    // In "A instead of B, C instead of D", C is no part of the first contrast.
    rest: clauses[index + 1]?.polarity === "contrast" ? rest.replace(/, ⟦\d+⟧$/, "") : rest,
    polarity: clause.polarity,
    atoms,
    topic,
    antecedents: antecedentsOf(index, sentence),
    alternatives: offered,
    limits: (tail): Limits => mergeLimits(readTail(tail, atoms), inherited, shared),
  };
  const checks = readBan(ban);
  return checks.length > 0 ? checks : readPastWords(ban);
}

/** A ban may list things of several kinds, so what one reader leaves goes to the readers again. */
function readBan(ban: Ban): CheckUse[] {
  let further: string | undefined;
  const limits = (tail: string): Limits => {
    const found = ban.limits(tail);
    further = found.further;
    return found;
  };
  for (const reader of BAN_READERS) {
    const checks = reader({ ...ban, limits });
    if (!checks) continue;
    if (!further) return checks;
    const verbs = ban.rest.slice(0, ban.rest.length - takeVerbs(ban.rest).rest.length);
    const rests = [further, verbs + further].filter((rest) => rest.length < ban.rest.length);
    let more: CheckUse[] = [];
    for (const rest of rests) if (more.length === 0) more = readBan({ ...ban, rest });
    const unread = more.length === 0 ? ban.atoms.unmask(further) : more.find((use) => use.condition)?.condition;
    return [...checks.map((use) => inDoubt(use, unread)), ...more];
  }
  return [];
}

/** Where other words stand before the thing that a ban names, that thing is a lead. */
function readPastWords(ban: Ban): CheckUse[] {
  const [, lead = "", listed, named = ""] = /^([^⟦{]+?) (?:\{([^}]*)\}|(?=⟦))(.*)/.exec(ban.rest) ?? [];
  const things = `${listed?.replaceAll("⟧⟦", "⟧, ⟦") ?? ""}${named}`;
  const purpose = /^(.+) (?:with|using|via|through|by \w+ing)$/i.exec(lead)?.[1];
  const { rest: between } = takeVerbs(lead);
  if (purpose === undefined && (between.split(" ").length > 3 || (between === lead && !listed))) return [];
  const verbs = purpose === undefined ? lead.slice(0, lead.length - between.length) : "use ";
  const checks = readBan({ ...ban, rest: verbs + things });
  const understood = purpose === undefined ? /^(?:lock ?)?files?$/i.test(between) : isMadeOf(purpose, ANY_PURPOSE);
  return checks.map((use) => inDoubt(use, understood ? undefined : lead));
}
