// A small grammar: polarity, verb, object, scope, condition. A check may accuse only where every word was understood.

import { isUnreadable } from "../../rules/prose/language.ts";
import type { CheckUse } from "../rule.ts";
import { type Atom, Atoms, isCommand, isPath } from "./atoms.ts";
import { banChecks } from "./bans.ts";
import { builtinSaying } from "./builtin-wordings.ts";
import { commitMessageChecks } from "./commit-messages.ts";
import { inDoubt } from "./demand.ts";
import { branchNameChecks } from "./git-bans.ts";
import { governorsOf, HAS_OWN_POLARITY, isOnlyGovernor, underGovernor, withoutMarks } from "./governors.ts";
import { isOrder } from "./is-directive.ts";
import { isOnlyMoment, leadInWithMoment, requirementChecks } from "./requirements.ts";
import { type Sentence, sentenceOf } from "./sentence.ts";
import { headingLimits, isUnderstoodHeading, type Surroundings } from "./surroundings.ts";
import { isReadException, readTail } from "./tail.ts";
import { choiceIn, rivalChecks, type StatedChoices } from "./tool-choices.ts";
import { EXCEPTS, isMadeOf, NARROWS, words } from "./words.ts";

export interface SentenceReading {
  checks: CheckUse[];
  /** Whether a lead-in or a mark makes a directive of it. */
  governed: boolean;
  /** The lead-in without which its words would mislead: "Never" above "Push to main". */
  under?: string;
  fix?: string;
}

type SpelledOut = Omit<SentenceReading, "checks"> & { text: string; label?: string };
type Found = Pick<SentenceReading, "checks" | "fix"> & { label?: string };

/** Without one of these no check can come out, so most sentences are spared the grammar. */
const WORTH_READING =
  /\b(?:never|not|no|zero|avoid|use|only|before|after|prior|ask|check|confirm\w*|commit\w*|branch\w*|leave|keep|stay|hands|treat|instead|forbidden|banned|prohibited|disallowed|unacceptable|limits|frozen|immutable|requires?|needs?|must|refrain|stop|steer|english|when|once|rather|place|pre-push|stick|with|omit|dont|permission|approval|ok|switch|through|then|finish|wrap|sign|end)\b|n't|❌/i;
const MAX_CODED_CHARS = 320;

/** A remark that only stresses a ban, or says what its object is. */
const STRESSES =
  /^(?:|ever|no exceptions?|(?:it|they|(?:(?:the )?(?:code|files) in )?⟦\d+⟧(?:(?:,| and) ⟦\d+⟧)*)(?: is| are|'s|'re) (?:(?:auto-?)?generated|protected|vendored))[.!]?$/i;

const REMEDY_WORDS = words("use open create make new one instead pr pull request feature branch branches logger");
const OF_THE_WRITER = /\bI (?:must |should |will |do )?(?:never|not|don't|only|always|cannot|can't|need)\b(?! want)/;

function addsNoLimit(masked: string, atoms: Atoms): boolean {
  const choice = choiceIn({ polarity: "plain", text: masked.replace(/[.!]$/, "") }, atoms);
  const { condition, unread, further, files } = readTail(choice?.tail ?? "", atoms);
  const isChoice = choice?.understood && !(condition ?? unread ?? further ?? files);
  const isRemedy = isOrder(masked) && !masked.includes("⟦") && isMadeOf(masked, REMEDY_WORDS);
  return isChoice || isRemedy || STRESSES.test(masked) || isReadException(masked, atoms);
}

/** A sentence beside a rule may qualify it, unless it is a plain order of its own. */
function mayQualify(neighbour: string): boolean {
  const atoms = new Atoms();
  const masked = atoms.mask(withoutMarks(neighbour));
  if (addsNoLimit(masked, atoms)) return false;
  if (HAS_OWN_POLARITY.test(masked) && /^(?:n|do)/i.test(masked)) return EXCEPTS.test(masked);
  const isOwn = isOrder(masked) || /^[✅✓✔👍]/u.test(neighbour);
  return !isOwn || NARROWS.test(masked) || /\b(?:it|this|them|skip|though)\b/i.test(masked) || EXCEPTS.test(masked);
}

function requiredCommands({ masked, atoms, around: { listed, leadIns }, reservation }: Sentence): CheckUse[] {
  const intro = listed ? leadInWithMoment(leadIns) : undefined;
  const others = leadIns.filter((leadIn) => leadIn !== intro);
  const limits = headingLimits(others, atoms);
  return requirementChecks(masked, atoms, intro, { ...limits, condition: reservation ?? limits.condition });
}

/** What the sentence, or one beside it, says to use. */
function alternativesIn({ clauses, asides, after, atoms, around }: Sentence, choices: StatedChoices): Atom[] {
  const own = choices.filter(
    (choice, index) => choice?.firm || choice?.soft || clauses[index + 1]?.polarity === "contrast",
  );
  const beside = [...asides, atoms.mask(around.earlier.at(-1) ?? ""), ...after];
  const nearby = beside.map((text) => choiceIn({ polarity: "plain", text: text.replace(/\.$/, "") }, atoms));
  return [...own, ...nearby].flatMap((choice) => choice?.objects ?? []);
}

function bansAndChoices(sentence: Sentence): Found {
  const { clauses, asides, atoms, after, shared, label } = sentence;
  const choices = clauses.map((clause) => choiceIn(clause, atoms));
  const offered = alternativesIn(sentence, choices);
  const read = clauses.map((clause) => banChecks(clause, sentence, choices, offered));
  const bans = read.flat();
  // Where the next sentence names the rivals, that one is the rule.
  const alone = bans.length === 0 && !after.some((text) => /\b(?:never|not|don't)\b/i.test(text));
  const checks = alone ? choices.flatMap((choice) => (choice ? rivalChecks(choice, atoms, shared) : [])) : bans;
  const rest = clauses.filter(({ text }, index) => read[index]?.length === 0 && text !== label).map(({ text }) => text);
  const unread = [...rest, ...asides].find((text) => !addsNoLimit(text, atoms));
  const instead = offered.find((atom) => isCommand(atom) || !isPath(atom));
  return {
    checks: checks.map((use) => inDoubt(use, unread && atoms.unmask(unread))),
    fix: instead && !alone ? `Use \`${instead.text}\` instead` : undefined,
    label: label && atoms.unmask(label),
  };
}

function checksIn(sentence: Sentence): Found {
  const required = requiredCommands(sentence);
  const checks = required.length > 0 ? required : [...commitMessageChecks(sentence), ...branchNameChecks(sentence)];
  return checks.length > 0 ? { checks } : bansAndChoices(sentence);
}

/** The sentence in full, with what a mark, a label or a lead-in adds to it. */
function spelledOut(written: string, { listed, leadIns }: Surroundings): SpelledOut {
  const unmarked = withoutMarks(written);
  const governable = listed && !HAS_OWN_POLARITY.test(unmarked) && !/^[✅✓✔👍]/u.test(written);
  for (const under of governable ? governorsOf(leadIns) : []) {
    const text = underGovernor(under, unmarked);
    if (text) return { text, governed: true, under };
  }
  const [, label, item] = /^([^:`"]{3,60}): (.+)/.exec(unmarked) ?? [];
  const labelled = label && item && !HAS_OWN_POLARITY.test(item) ? underGovernor(label, item) : undefined;
  if (labelled) return { text: labelled, governed: true, label };
  return { text: unmarked, governed: unmarked.startsWith("never ") && !written.startsWith("never ") };
}

function mayBeCoded(text: string, { listed, leadIns }: Surroundings): boolean {
  if (text.length > MAX_CODED_CHARS || !WORTH_READING.test(`${text} ${listed ? leadIns.slice(-2).join(" ") : ""}`))
    return false;
  return !isUnreadable(text.replace(/`[^`]*`|"[^"]*"/g, ""));
}

export function readDirective(written: string, around: Surroundings): SentenceReading {
  const { text, governed, under, label } = spelledOut(written, around);
  if (!mayBeCoded(text, around)) return { checks: [], governed, under };
  const { leadIns, title, remarks, earlier, after, listed } = around;
  const builtin = builtinSaying(text);
  const found: Found = builtin ? { checks: [builtin] } : checksIn(sentenceOf(text, around, under));
  const limitOn = (use: CheckUse): string | undefined => {
    const isRead = (heading: string): boolean =>
      isUnderstoodHeading(heading, use) ||
      ((heading === under || heading === label) && isOnlyGovernor(heading)) ||
      isOnlyMoment(heading, use);
    const above = [...leadIns.slice(title === undefined ? 0 : 1), ...remarks, label ?? "", found.label ?? ""];
    return above.find((heading) => !isRead(heading)) ?? [...earlier, ...after].find(mayQualify);
  };
  const isStep = listed && found.checks[0]?.check === "required-command" && !/\b(?:before|after)\b/i.test(text);
  // What limits one half of a sentence may limit the other, and "I never" binds the writer.
  const ownDoubt =
    found.checks.find((use) => use.condition)?.condition ?? (OF_THE_WRITER.test(text) ? text : undefined);
  const checks = found.checks.map((use) => inDoubt(use, limitOn(use) ?? ownDoubt));
  return { checks, fix: found.fix, governed, under: under ?? (isStep ? leadInWithMoment(leadIns) : undefined) };
}
