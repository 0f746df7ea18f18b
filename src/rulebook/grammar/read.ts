// A small grammar: polarity, verb, object, scope, condition. What it cannot place becomes a condition, for the auditor.

import { isUnreadable } from "../../rules/prose/language.ts";
import type { CheckUse } from "../rule.ts";
import { type Atom, Atoms, isCommand, isPath, takeObjects } from "./atoms.ts";
import { builtinSaying } from "./builtin-wordings.ts";
import { type Choice, choiceIn, rivalChecks } from "./choices.ts";
import { type Clause, type ParsedSentence, parseSentence } from "./clauses.ts";
import { askedActionBan, commandBan, namedActionBan } from "./command-bans.ts";
import { commitMessageChecks } from "./commit-messages.ts";
import type { Ban, BanReader } from "./demand.ts";
import { branchBan, branchNameChecks, unaskedGitBan } from "./git-bans.ts";
import { governorsOf, HAS_OWN_POLARITY, underGovernor, withoutMarks } from "./governors.ts";
import { pathBan } from "./path-bans.ts";
import { requirementChecks } from "./requirements.ts";
import { headingLimits } from "./surroundings.ts";
import { type Limits, mergeLimits, readExceptions, readTail } from "./tail.ts";
import { phraseBan, textBan } from "./text-bans.ts";
import { takeVerbs } from "./verbs.ts";

export interface Surroundings {
  leadIns: string[];
  /** Whether it opens a list item, a table row or a line of code, which a lead-in can govern. */
  listed: boolean;
  /** The sentence before it, and all that its passage has said so far. */
  before?: string;
  earlier: string;
  after: string[];
}

export interface Reading {
  checks: CheckUse[];
  /** Whether a lead-in or a mark makes a directive of it. */
  governed: boolean;
  fix?: string;
}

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
];

const HEDGED =
  /\b(?:prefer(?:ably)?|ideally|try (?:not )?to|generally|usually|normally|typically|in general|consider|(?:where|when|whenever|if) possible|used to|previously|by default|strive|aim to|(?:where|when|as) appropriate|encouraged|recommended)\b/i;
/** Without one of these no check can come out, so most sentences are spared the grammar. */
const WORTH_READING =
  /\b(?:never|not|no|zero|avoid|use|only|before|after|prior|ask|check|confirm\w*|commit\w*|branch\w*|leave|keep|stay|hands|treat|instead|forbidden|banned|prohibited|disallowed|unacceptable|limits|frozen|immutable|requires?|needs?|must|refrain|stop|steer|english|when|once|rather|place|pre-push|stick|with|omit|dont|permission|approval|ok|switch|through|then|finish|wrap|sign)\b|n't/i;

/** A longer sentence has more to it than code should claim to check. */
const MAX_CODED_CHARS = 320;

interface Sentence extends ParsedSentence {
  atoms: Atoms;
  topic: string;
  shared: Limits;
  around: Surroundings;
}

function antecedentsOf(index: number, { clauses, atoms, around }: Sentence): Atom[] {
  const earlier = clauses.slice(0, index).map(({ text }) => text);
  const spanned = (text: string): string =>
    atoms.mask(atoms.unmask(text).replace(/(?<=^| )[\w./-]+\.(?:md|json|lock|ya?ml|toml)(?=$|[ ,.])/g, "`$&`"));
  const source = spanned(earlier.find((text) => /⟦|\/|\w\.\w/.test(text)) ?? around.before ?? "");
  // Only a sentence's subject will do: in "`a.ts` is generated from `a.proto`", "it" is the first.
  const subject = source.replace(
    /^(?:(?:the|all|any) )?(?:\w+ ){0,2}?(?:in|under|inside|at) (?=⟦|\S*\/)|^(?:stay|keep) out of /i,
    "",
  );
  const { objects } = takeObjects(subject, atoms);
  const only = atoms.in(source).length === 1 && !/\b(?:from|by|see|use|run|edit|with) ⟦/i.test(source);
  return objects.length === 0 && only ? atoms.in(source) : objects;
}

function banChecks(
  clause: Clause,
  index: number,
  sentence: Sentence,
  choices: (Choice | undefined)[],
  offered: Atom[],
): CheckUse[] {
  const { clauses, atoms, topic, shared } = sentence;
  if (clause.polarity === "plain") return [];
  const choice = choices[clauses.findLastIndex(({ polarity }, at) => at < index && polarity === "plain")];
  const verbless = takeObjects(clause.rest, atoms).objects.length > 0;
  if (clause.polarity === "contrast" && !choice) return [];
  // In "Use A for scripts, never B", the limits of the first half are those of the second. After a description there is no ban.
  const paired =
    verbless &&
    index > 0 &&
    clause.rest === clause.text.replace(/^(?:never|and not|not|instead of|rather than|in place of|over) /i, "");
  if (paired && !choice && clauses[index - 1]?.polarity === "plain" && describes(clauses[index - 1])) return [];
  const denies =
    /^no /i.test(clause.text) &&
    (/\b(?:available|exists?|supported)\b/i.test(clauses.map(({ text }) => text).join(" ")) ||
      (verbless &&
        clauses.slice(0, index).some((earlier) => earlier.text.split(" ").length > 6 && earlier.polarity === "plain")));
  if (denies) return [];
  const inherited: Limits =
    paired && choice ? (choice.soft ? { condition: "prefer" } : readTail(choice.tail, atoms)) : {};
  const ban: Ban = {
    ...clause,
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

/** "`dist/`: read-only" and "Never run: a, b" say in two parts what is one clause. */
function joinedLabel(masked: string): string {
  return masked
    .replace(/^((?:never|do not|don't)(?: \w+){1,4}?)(?: (?:any of )?(?:these|the following)(?: \w+)?)?: (?=⟦)/i, "$1 ")
    .replace(
      /^(⟦\d+⟧(?:, ⟦\d+⟧)*)(?::| [-–—]) (read-only|off[- ]limits|forbidden|banned|not allowed|prohibited)\b/i,
      "$1 is $2",
    )
    .replace(/^(⟦\d+⟧(?:, ⟦\d+⟧)*)(?::| [-–—]) never[.!]?$/i, "never $1")
    .replace(
      /^(⟦\d+⟧(?:, ⟦\d+⟧)*|[\w ]{1,30})(?::| [-–—]) (?:always )?(?:ask(?: me)? first|(?:needs|requires) (?:my )?(?:approval|confirmation))/i,
      "ask before $1",
    )
    .replace(/^((?:rather than|instead of) .+?), (.+?)(?= so | because |[,;.]|$)/i, "$2, $1,")
    .replace(
      /^([^;]*[⟧/][^;]*? \w[^;]*?),? (?:and|so) (?:they |it )?((?:must|should|is|are) (?:not|never)(?: to)? be .+)/i,
      "$1; it $2",
    );
}

function sentenceChecks(
  masked: string,
  atoms: Atoms,
  around: Surroundings,
  governed: boolean,
): Omit<Reading, "governed"> {
  const parsed = parseSentence(joinedLabel(masked));
  const { clauses, asides, fronted } = parsed;
  const after = around.after.map((text) => atoms.mask(withoutMarks(text)));
  const exceptions = readExceptions(
    [...clauses.filter(({ polarity }) => polarity === "plain").map(({ text }) => text), ...asides, ...after],
    atoms,
  );
  const hedge = HEDGED.exec(
    clauses
      .filter(({ polarity }, index) => polarity !== "plain" || index === 0)
      .map(({ text }) => text)
      .join(" "),
  )?.[0];
  const outer = mergeLimits(
    { condition: hedge },
    exceptions,
    headingLimits(governed ? around.leadIns.slice(0, -1) : around.leadIns, atoms),
  );
  const labelled = clauses[0]?.polarity === "plain" && masked.startsWith(`${clauses[0].text}: `);
  const label = labelled ? headingLimits(["", atoms.unmask(clauses[0]?.text ?? "")], atoms) : {};
  const shared = mergeLimits(outer, readTail(fronted ?? "", atoms), label);
  const topic = [...around.leadIns.slice(-2), around.earlier, atoms.unmask(masked), ...around.after]
    .filter(Boolean)
    .join(" ");

  const required = requirementChecks(
    masked,
    atoms,
    around.listed ? atoms.mask(around.leadIns.at(-1) ?? "") : undefined,
    hedge ??
      exceptions.condition ??
      headingLimits(around.leadIns.slice(0, around.listed ? -1 : undefined), atoms).condition,
  );
  if (required.length > 0) return { checks: required };
  const messages = commitMessageChecks(
    clauses,
    atoms,
    around.leadIns.slice(-2).join(" "),
    shared.condition ?? /\b(?:unless|except|if|when(?! (?:committing|you commit|writing)))\b.*/i.exec(masked)?.[0],
  );
  const names = shared.condition ? [] : branchNameChecks(masked, atoms, around.leadIns.at(-1) ?? "");
  if (messages.length + names.length > 0) return { checks: [...messages, ...names] };

  const choices = clauses.map((clause) => choiceIn(clause, atoms));
  const nearby = [...asides, atoms.mask((around.before?.length ?? 0) < 70 ? (around.before ?? "") : ""), ...after].map(
    (text) => choiceIn({ polarity: "plain", text: text.replace(/\.$/, "") }, atoms),
  );
  const offered = [
    ...choices.filter((choice, index) => choice?.firm || choice?.soft || clauses[index + 1]?.polarity === "contrast"),
    ...nearby,
  ].flatMap((choice) => choice?.objects ?? []);
  const sentence = { ...parsed, atoms, topic, shared, around };
  const banned = clauses.flatMap((clause, index) => banChecks(clause, index, sentence, choices, offered));
  const bansNearby = after.some((text) => /\b(?:never|not|don't)\b/i.test(text));
  const rivals =
    banned.length > 0 || bansNearby
      ? []
      : choices.flatMap((choice) =>
          choice ? rivalChecks(choice, mergeLimits(readTail(choice.tail, atoms), shared)) : [],
        );
  const instead = offered.find((atom) => isCommand(atom) || !isPath(atom));
  return {
    checks: [...banned, ...rivals],
    fix: banned.length > 0 && instead ? `Use \`${instead.text}\` instead` : undefined,
  };
}

export function readDirective(written: string, around: Surroundings): Reading {
  const unmarked = withoutMarks(written);
  const leadIn =
    around.listed && !HAS_OWN_POLARITY.test(unmarked) && !/^[✅✓✔👍]/u.test(written)
      ? around.leadIns.at(-1)
      : undefined;
  const underLeadIn =
    leadIn &&
    governorsOf(around.leadIns)
      .map((governor) => underGovernor(governor, unmarked))
      .find(Boolean);
  const [, label, labelled] = /^([^:`"]{3,60}): (.+)/.exec(unmarked) ?? [];
  const text =
    underLeadIn ||
    (label && labelled && !HAS_OWN_POLARITY.test(labelled) && underGovernor(label, labelled)) ||
    unmarked;
  const governed = text !== unmarked || (text.startsWith("never ") && !written.startsWith("never "));
  if (!WORTH_READING.test(`${text} ${around.listed ? around.leadIns.at(-1) : ""}`)) return { checks: [], governed };
  if (text.length > MAX_CODED_CHARS || isUnreadable(text.replace(/`[^`]*`|"[^"]*"/g, "")))
    return { checks: [], governed };
  const builtin = builtinSaying(text);
  if (builtin) return { checks: [{ check: builtin, options: {} }], governed };
  const atoms = new Atoms();
  return { ...sentenceChecks(atoms.mask(text), atoms, around, Boolean(underLeadIn)), governed };
}
