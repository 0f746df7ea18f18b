// A small grammar: polarity, verb, object, scope, condition. What it cannot place becomes a condition, for the auditor.

import { isUnreadable } from "../../rules/prose/language.ts";
import type { CheckUse } from "../rule.ts";
import { Atoms, isCommand, isPath } from "./atoms.ts";
import { banChecks } from "./bans.ts";
import { builtinSaying } from "./builtin-wordings.ts";
import { choiceIn, rivalChecks } from "./choices.ts";
import { parseSentence } from "./clauses.ts";
import { commitMessageChecks } from "./commit-messages.ts";
import { branchNameChecks } from "./git-bans.ts";
import { governorsOf, HAS_OWN_POLARITY, underGovernor, withoutMarks } from "./governors.ts";
import { leadInWithMoment, requirementChecks } from "./requirements.ts";
import { headingLimits, type Surroundings } from "./surroundings.ts";
import { mergeLimits, readExceptions, readTail } from "./tail.ts";

export interface Reading {
  checks: CheckUse[];
  /** Whether a lead-in or a mark makes a directive of it. */
  governed: boolean;
  /** The lead-in without which its words would mislead: "Never" above "Push to main". */
  under?: string;
  fix?: string;
}

const HEDGED =
  /\b(?:prefer(?:ably)?|ideally|try (?:not )?to|generally|usually|normally|typically|in general|consider|(?:where|when|whenever|if) possible|used to|previously|by default|strive|aim to|(?:where|when|as) appropriate|encouraged|recommended)\b/i;
/** Without one of these no check can come out, so most sentences are spared the grammar. */
const WORTH_READING =
  /\b(?:never|not|no|zero|avoid|use|only|before|after|prior|ask|check|confirm\w*|commit\w*|branch\w*|leave|keep|stay|hands|treat|instead|forbidden|banned|prohibited|disallowed|unacceptable|limits|frozen|immutable|requires?|needs?|must|refrain|stop|steer|english|when|once|rather|place|pre-push|stick|with|omit|dont|permission|approval|ok|switch|through|then|finish|wrap|sign)\b|n't/i;

/** A longer sentence has more to it than code should claim to check. */
const MAX_CODED_CHARS = 320;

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
  // In "A is fine, but never B", what comes first is no exception to the ban.
  const conceded = /\bbut (?:never|don't|do not|no)\b/i.test(masked)
    ? clauses.findIndex(({ polarity }) => polarity !== "plain")
    : 0;
  const exceptions = readExceptions(
    [
      ...clauses.filter(({ polarity }, index) => polarity === "plain" && index >= conceded).map(({ text }) => text),
      ...asides,
      ...after,
    ],
    atoms,
  );
  const hedge = HEDGED.exec(
    clauses
      .filter(({ polarity }, index) => polarity !== "plain" || index === 0)
      .map(({ text }) => text)
      .join(" "),
  )?.[0];
  const wish = /\b(?:strive|aim to|where appropriate)\b/i.exec(masked)?.[0];
  const outer = mergeLimits(
    { condition: hedge ?? wish },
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
    around.listed ? atoms.mask(leadInWithMoment(around.leadIns)) : undefined,
    hedge ??
      exceptions.condition ??
      headingLimits(around.leadIns.slice(0, around.listed ? -1 : undefined), atoms).condition,
  );
  if (required.length > 0) return { checks: required };
  const messages = commitMessageChecks(
    clauses,
    atoms,
    `${around.leadIns.slice(-2).join(" ")} ${/commit/i.test(fronted ?? "") && /message|subject/i.test(masked) ? "commits" : ""}`,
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
  const under = leadIn ? governorsOf(around.leadIns).find((governor) => underGovernor(governor, unmarked)) : undefined;
  const underLeadIn = under && underGovernor(under, unmarked);
  const [, label, labelled] = /^([^:`"]{3,60}): (.+)/.exec(unmarked) ?? [];
  const text =
    underLeadIn ||
    (label && labelled && !HAS_OWN_POLARITY.test(labelled) && underGovernor(label, labelled)) ||
    unmarked;
  const governed = text !== unmarked || (text.startsWith("never ") && !written.startsWith("never "));
  if (!WORTH_READING.test(`${text} ${around.listed ? around.leadIns.slice(-2).join(" ") : ""}`))
    return { checks: [], governed, under };
  if (text.length > MAX_CODED_CHARS || isUnreadable(text.replace(/`[^`]*`|"[^"]*"/g, "")))
    return { checks: [], governed, under };
  const builtin = builtinSaying(text);
  if (builtin) return { checks: [{ check: builtin, options: {} }], governed };
  const atoms = new Atoms();
  const found = sentenceChecks(atoms.mask(text), atoms, around, Boolean(underLeadIn));
  const isStep = around.listed && found.checks[0]?.check === "required-command" && !/\b(?:before|after)\b/i.test(text);
  return { ...found, governed, under: under ?? (isStep ? leadInWithMoment(around.leadIns) : undefined) };
}
