import type { CheckUse } from "../rule.ts";
import { type Atom, isCommand, takeObjects } from "./atoms.ts";
import type { Clause } from "./clauses.ts";
import { askedActionBan, commandBan, namedActionBan } from "./command-bans.ts";
import type { Ban, BanReader } from "./demand.ts";
import { branchBan, unaskedGitBan } from "./git-bans.ts";
import { looseBan } from "./loose-bans.ts";
import { pathBan } from "./path-bans.ts";
import type { Sentence } from "./sentence.ts";
import { type Limits, mergeLimits, readTail } from "./tail.ts";
import { phraseBan, textBan } from "./text-bans.ts";
import type { Choice } from "./tool-choices.ts";
import { takeVerbs } from "./verbs.ts";

/** The first that understands a ban reads it. */
const BAN_READERS: BanReader[] = [
  branchBan,
  unaskedGitBan,
  namedActionBan,
  askedActionBan,
  phraseBan,
  commandBan,
  pathBan,
  textBan,
  looseBan,
];

function antecedentsOf(index: number, { clauses, atoms, around }: Sentence): Atom[] {
  const earlier = clauses.slice(0, index).map(({ text }) => text);
  if (/\b(?:latter|former)\b/i.test(earlier.join(" "))) return [];
  const spanned = (text: string): string =>
    atoms.mask(atoms.unmask(text).replace(/(?<=^| )[\w./-]+\.(?:md|json|lock|ya?ml|toml)(?=$|[ ,.])/g, "`$&`"));
  const source = spanned(earlier.find((text) => /⟦|\/|\w\.\w/.test(text)) ?? around.before ?? "");
  // Only a sentence's subject will do: in "`a.ts` is generated from `a.proto`", "it" is the first.
  const subject = source.replace(
    /^(?:(?:the|all|any) )?(?:\w+ ){0,2}?(?:in|under|inside|at) (?=⟦|\S*\/)|^(?:stay|keep) out of /i,
    "",
  );
  const { objects } = takeObjects(subject, atoms);
  const only =
    (atoms.in(source).length === 1 || /⟧(?:, | and )⟦\d+⟧\.?$/.test(source)) &&
    !/\b(?:from|by|see|use|run|edit|with) ⟦/i.test(source);
  return objects.length === 0 && only ? atoms.in(source) : objects;
}

export function banChecks(
  clause: Clause,
  index: number,
  sentence: Sentence,
  choices: (Choice | undefined)[],
  offered: Atom[],
): CheckUse[] {
  const { clauses, atoms, topic, shared } = sentence;
  if (clause.polarity === "plain") return [];
  const choice = choices[clauses.findLastIndex(({ polarity }, at) => at < index && polarity === "plain")];
  // "Build with A and not with B".
  const rest = clause.polarity === "contrast" ? clause.rest.replace(/^(?:with|via|through|using) /i, "") : clause.rest;
  const { objects: named } = takeObjects(rest, atoms);
  const verbless = named.length > 0;
  // "Tooling: uv. Not pip, not poetry." makes its choice in the sentence before.
  const chosenBefore =
    clauses.every(({ polarity }) => polarity === "contrast") && /^[\w ]+: \S+\.$/.test(sentence.around.before ?? "");
  if (clause.polarity === "contrast" && !choice && !chosenBefore) return [];
  // In "Use A for scripts, never B", the limits of the first half are those of the second. After a description there is no ban.
  const paired =
    verbless &&
    index > 0 &&
    clause.rest === clause.text.replace(/^(?:never|and not|not|instead of|rather than|in place of|over) /i, "");
  if (
    paired &&
    !choice &&
    clauses[index - 1]?.polarity === "plain" &&
    describes(clauses[index - 1]) &&
    !named.every((atom) => isCommand(atom) && atom.text.includes(" "))
  )
    return [];
  const denies =
    /^no /i.test(clause.text) &&
    (/\b(?:available|exists?|supported)\b/i.test(clauses.map(({ text }) => text).join(" ")) ||
      (verbless &&
        clauses.slice(0, index).some((earlier) => earlier.text.split(" ").length > 3 && earlier.polarity === "plain")));
  if (denies) return [];
  const inherited: Limits =
    paired && choice ? (choice.soft ? { condition: "prefer" } : readTail(choice.tail, atoms)) : {};
  const ban: Ban = {
    rest,
    polarity: clause.polarity,
    atoms,
    topic,
    antecedents: antecedentsOf(index, sentence),
    alternatives: offered,
    limits: (tail): Limits => mergeLimits(readTail(tail, atoms), inherited, shared),
  };
  // In "A instead of B, C instead of D", C is no part of the first contrast.
  return readBan(clauses[index + 1]?.polarity === "contrast" ? { ...ban, rest: ban.rest.replace(/, .*/, "") } : ban);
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
    const verbs = ban.rest.slice(0, ban.rest.length - takeVerbs(ban.rest).rest.length);
    if (!further || verbs.length + further.length >= ban.rest.length) return checks;
    const alone = readBan({ ...ban, rest: further });
    return [...checks, ...(alone.length > 0 || !verbs ? alone : readBan({ ...ban, rest: verbs + further }))];
  }
  return [];
}

function describes(clause: Clause | undefined): boolean {
  return clause !== undefined && (clause.text.split(" ").length > 3 || clause.text.includes("⟦"));
}
