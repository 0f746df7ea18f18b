// What the user has had to say in more than one session, as the auditor noted it.
import type { Correction } from "../../findings/judgment.ts";
import { redact } from "../../platform/redact.ts";
import { counted, printable, squeeze } from "../../platform/text.ts";
import { ownerOf } from "../../rulebook/checks-file.ts";
import { type PlacedSentence, sentencesOf } from "../../rulebook/directives.ts";
import { isDirective } from "../../rulebook/grammar/is-directive.ts";
import { ruleId } from "../../rulebook/ids.ts";
import { likeness } from "../../rulebook/likeness.ts";
import type { InstructionFile } from "../../rulebook/rule.ts";
import type { Opinion, Proposal } from "../advice.ts";
import { addRule, replaceLine, wholeLine } from "../edits.ts";
import { fileAt, type Grounds } from "../grounds.ts";
import { guardCommand, quoted } from "../wording.ts";

const MIN_SESSIONS = 2;
const SHOWN_QUOTES = 3;

interface Said extends Correction {
  /** A session and its forks are one. */
  session: number;
}

const forbids = (text: string): boolean => /^\W*(?:never|do not|don't|avoid|stop)\b/i.test(text);
const saysTheSame = (a: string, b: string): boolean =>
  forbids(a) === forbids(b) && likeness({ text: a }, { text: b }) > 0;
const sessionsIn = (group: Said[]): number => new Set(group.map(({ session }) => session)).size;

/** Oldest first within each group. */
function groupsOf({ judgments }: Grounds): Said[][] {
  const all = judgments.flatMap(({ corrections }, session) => corrections.map((each) => ({ ...each, session })));
  const groups: Said[][] = [];
  for (const said of all.sort((a, b) => (a.at.time ?? "").localeCompare(b.at.time ?? ""))) {
    const isLike = ({ rule, lesson }: Said): boolean =>
      rule && said.rule ? rule.id === said.rule.id : saysTheSame(lesson, said.lesson);
    const group = groups.find((each) => each.some(isLike));
    if (group) group.push(said);
    else groups.push([said]);
  }
  return groups;
}

function evidenceOf(group: Said[]): string[] {
  const latest = [...new Map(group.map((said) => [said.session, said])).values()].slice(-SHOWN_QUOTES);
  return [
    `You corrected this in ${counted(sessionsIn(group), "session")}:`,
    ...latest.map(({ at, quote }) => `${at.time?.slice(0, 10) ?? ""} ${quoted(quote)}`.trim()),
  ];
}

/** The user's own sentence where it can stand alone as a rule, and else the auditor's. */
function ruleFrom(group: Said[]): string {
  const own = group.findLast(({ quote, lesson }) => isDirective(quote, "item", []) && saysTheSame(quote, lesson));
  const words = squeeze(printable(redact(own?.quote ?? group.at(-1)?.lesson ?? "")));
  return words.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/[.!]*$/, ".");
}

function homeOfNewRules({ files }: Grounds): InstructionFile {
  const shared = files.filter((file) => ownerOf(file) === "project" && !file.binding);
  const [longest] = shared
    .filter(({ path }) => /(?:CLAUDE|AGENTS)\.md$/.test(path))
    .sort((a, b) => b.text.length - a.text.length);
  return longest ?? { path: "CLAUDE.md", text: "", scope: "project", scopeBasis: "" };
}

function isWritten(wordings: string[], { files }: Grounds, except?: string): boolean {
  const saysIt = ({ text }: PlacedSentence): boolean =>
    ruleId(text) !== except && wordings.some((each) => likeness({ text }, { text: each }) > 0);
  return files.some(({ text }) => sentencesOf(text).some(saysIt));
}

function newRule(group: Said[], grounds: Grounds): Proposal[] {
  const [rule, file] = [ruleFrom(group), homeOfNewRules(grounds)];
  if (isWritten([rule, ...group.map(({ lesson }) => lesson)], grounds)) return [];
  const [text, evidence] = [`Add a rule: ${quoted(rule)}`, evidenceOf(group)];
  return [
    {
      kind: "new-rule",
      path: file.path,
      line: addRule(file, rule)[0]?.first,
      text,
      evidence,
      edits: addRule(file, rule),
      weight: sessionsIn(group),
    },
  ];
}

/** None once the rule has been reworded or guarded: the user has acted. */
function notWorking(group: Said[], { id, path }: NonNullable<Said["rule"]>, grounds: Grounds): Proposal[] {
  const sentence = sentencesOf(fileAt(grounds, path)?.text ?? "").find(({ text }) => ruleId(text) === id);
  const rule = grounds.rulebook.rules.find((each) => each.id === id) ?? sentence;
  const mode = grounds.guards.find((each) => each.id === id)?.mode;
  if (!rule || (mode ?? "off") !== "off") return [];
  const words = ruleFrom(group);
  if (!mode && isWritten([words], grounds, id)) return [];
  const addsTo = !mode && ruleId(words) !== ruleId(rule.text);
  const remedy = mode
    ? "Guard it."
    : addsTo
      ? `Add what you asked for: ${quoted(words)}`
      : "Give it an example, and your reason.";
  return [
    {
      kind: "not-working",
      path,
      line: rule.line,
      rule_id: id,
      text: `${quoted(rule.text)} is not working. ${remedy}`,
      evidence: evidenceOf(group),
      command: mode && guardCommand(id),
      edits: addsTo ? restated(grounds, path, rule.line, words) : undefined,
      weight: sessionsIn(group),
    },
  ];
}

function restated(grounds: Grounds, path: string, line: number | undefined, words: string): Proposal["edits"] {
  const file = fileAt(grounds, path);
  const old = file && line && wholeLine(file, line);
  return old ? replaceLine(file, line, `${old.trimEnd().replace(/[\p{L}\p{N}`)]$/u, "$&.")} ${words}`) : undefined;
}

export function repeatedCorrections(grounds: Grounds): Opinion {
  const groups = groupsOf(grounds);
  const proposals = groups.flatMap((group) => {
    const ruled = group.filter(({ rule }) => rule);
    const rule = ruled.at(-1)?.rule;
    if (sessionsIn(rule ? ruled : group) < MIN_SESSIONS) return [];
    return rule ? notWorking(ruled, rule, grounds) : newRule(group, grounds);
  });
  const once = groups.filter((group) => sessionsIn(group) < MIN_SESSIONS).length;
  const unsure = once > 0 ? [`${counted(once, "correction")} made in one session only.`] : [];
  return {
    proposals,
    unsure:
      grounds.judgments.length > 0
        ? unsure
        : [
            "What you keep telling the agent: the auditor notes that when you type /session-audit, and has read none of these sessions.",
          ],
  };
}
