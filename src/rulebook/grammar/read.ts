// A small grammar: polarity, verb, object, scope, condition. What it cannot place becomes a condition, for the auditor.

import { isUnreadable } from "../../rules/prose/language.ts";
import type { CheckUse } from "../rule.ts";
import { type Atom, Atoms, isCommand, isPath } from "./atoms.ts";
import { banChecks } from "./bans.ts";
import { builtinSaying } from "./builtin-wordings.ts";
import { commitMessageChecks } from "./commit-messages.ts";
import { branchNameChecks } from "./git-bans.ts";
import { governorsOf, HAS_OWN_POLARITY, underGovernor, withoutMarks } from "./governors.ts";
import { withinHeadings } from "./heading-scope.ts";
import { leadInWithMoment, readIntro, requirementChecks } from "./requirements.ts";
import { type Sentence, sentenceOf } from "./sentence.ts";
import { headingLimits, type Surroundings } from "./surroundings.ts";
import { mergeLimits, readTail } from "./tail.ts";
import { type Choice, choiceIn, rivalChecks } from "./tool-choices.ts";

export interface SentenceReading {
  checks: CheckUse[];
  /** Whether a lead-in or a mark makes a directive of it. */
  governed: boolean;
  /** The lead-in without which its words would mislead: "Never" above "Push to main". */
  under?: string;
  fix?: string;
}

/** Without one of these no check can come out, so most sentences are spared the grammar. */
const WORTH_READING =
  /\b(?:never|not|no|zero|avoid|use|only|before|after|prior|ask|check|confirm\w*|commit\w*|branch\w*|leave|keep|stay|hands|treat|instead|forbidden|banned|prohibited|disallowed|unacceptable|limits|frozen|immutable|requires?|needs?|must|refrain|stop|steer|english|when|once|rather|place|pre-push|stick|with|omit|dont|permission|approval|ok|switch|through|then|finish|wrap|sign|end)\b|n't|❌/i;

/** A longer sentence has more to it than code should claim to check. */
const MAX_CODED_CHARS = 320;
const MAX_OFFER_CHARS = 70;

function requiredCommands({ masked, atoms, around: { listed, leadIns }, reservation }: Sentence): CheckUse[] {
  const intro = listed ? readIntro(atoms.mask(leadInWithMoment(leadIns)), atoms) : undefined;
  // A lead-in that names the moment is read as part of the demand. Any other can only limit it.
  const limiting = intro?.moments.length ? leadIns.slice(0, -1) : leadIns;
  const limits = headingLimits(limiting, atoms);
  return requirementChecks(masked, atoms, intro, { ...limits, condition: reservation ?? limits.condition });
}

/** The forms of commit messages and branch names. */
function gitForms({ masked, clauses, fronted = "", atoms, around: { leadIns }, shared }: Sentence): CheckUse[] {
  const whileCommitting = /commit/i.test(fronted) && /message|subject/i.test(masked);
  const topic = [...leadIns.slice(-2), whileCommitting ? "commits" : ""].join(" ");
  const proviso = /\b(?:unless|except|if|when(?! (?:committing|you commit|writing)))\b.*/i.exec(masked)?.[0];
  const names = shared.condition ? [] : branchNameChecks(masked, atoms, leadIns.at(-1) ?? "");
  return [...commitMessageChecks(clauses, atoms, topic, shared.condition ?? proviso), ...names];
}

/** What the sentence, or one beside it, says to use. */
function alternativesIn(
  { clauses, asides, after, atoms, around: { before = "" } }: Sentence,
  choices: (Choice | undefined)[],
): Atom[] {
  const own = choices.filter(
    (choice, index) => choice?.firm || choice?.soft || clauses[index + 1]?.polarity === "contrast",
  );
  const beside = [...asides, before.length < MAX_OFFER_CHARS ? atoms.mask(before) : "", ...after];
  const nearby = beside.map((text) => choiceIn({ polarity: "plain", text: text.replace(/\.$/, "") }, atoms));
  return [...own, ...nearby].flatMap((choice) => choice?.objects ?? []);
}

function bansAndChoices(sentence: Sentence): Pick<SentenceReading, "checks" | "fix"> {
  const { clauses, atoms, after, shared } = sentence;
  const choices = clauses.map((clause) => choiceIn(clause, atoms));
  const offered = alternativesIn(sentence, choices);
  const checks = clauses.flatMap((clause, index) => banChecks(clause, index, sentence, choices, offered));
  const instead = offered.find((atom) => isCommand(atom) || !isPath(atom));
  if (checks.length > 0) return { checks, fix: instead && `Use \`${instead.text}\` instead` };
  // Where the next sentence names the rivals, that one is the rule.
  if (after.some((text) => /\b(?:never|not|don't)\b/i.test(text))) return { checks };
  return {
    checks: choices.flatMap((choice) =>
      choice ? rivalChecks(choice, mergeLimits(readTail(choice.tail, atoms), shared)) : [],
    ),
  };
}

function checksIn(sentence: Sentence): Pick<SentenceReading, "checks" | "fix"> {
  const required = requiredCommands(sentence);
  const checks = required.length > 0 ? required : gitForms(sentence);
  return checks.length > 0 ? { checks } : bansAndChoices(sentence);
}

/** The sentence in full, with what a mark, a label or a lead-in adds to it. */
function spelledOut(
  written: string,
  { listed, leadIns }: Surroundings,
): Omit<SentenceReading, "checks"> & { text: string } {
  const unmarked = withoutMarks(written);
  const governable = listed && !HAS_OWN_POLARITY.test(unmarked) && !/^[✅✓✔👍]/u.test(written);
  for (const under of governable ? governorsOf(leadIns) : []) {
    const text = underGovernor(under, unmarked);
    if (text) return { text, governed: true, under };
  }
  const [, label, item] = /^([^:`"]{3,60}): (.+)/.exec(unmarked) ?? [];
  const labelled = label && item && !HAS_OWN_POLARITY.test(item) ? underGovernor(label, item) : undefined;
  const marked = unmarked.startsWith("never ") && !written.startsWith("never ");
  return { text: labelled ?? unmarked, governed: labelled !== undefined || marked };
}

function mayBeCoded(text: string, { listed, leadIns }: Surroundings): boolean {
  if (text.length > MAX_CODED_CHARS || !WORTH_READING.test(`${text} ${listed ? leadIns.slice(-2).join(" ") : ""}`))
    return false;
  return !isUnreadable(text.replace(/`[^`]*`|"[^"]*"/g, ""));
}

export function readDirective(written: string, around: Surroundings): SentenceReading {
  const { text, governed, under } = spelledOut(written, around);
  if (!mayBeCoded(text, around)) return { checks: [], governed, under };
  const builtin = builtinSaying(text);
  if (builtin) return { checks: [{ check: builtin, options: {} }], governed, under };
  const found = checksIn(sentenceOf(text, new Atoms(), around, under ? around.leadIns.slice(0, -1) : around.leadIns));
  const isStep = around.listed && found.checks[0]?.check === "required-command" && !/\b(?:before|after)\b/i.test(text);
  const checks = found.checks.map((use) => withinHeadings(use, text, around));
  return { ...found, checks, governed, under: under ?? (isStep ? leadInWithMoment(around.leadIns) : undefined) };
}
