// A check in plain words.
import { memoizedWeakly } from "../../platform/memoized.ts";
import { codeList } from "../kinds/shared.ts";
import { listOf } from "./moment.ts";
import type { Fields, MomentKind, PatternOptions, Selector } from "./schema.ts";

const NOUNS: Record<MomentKind, string> = {
  command: "a command",
  commit: "a commit",
  push: "a push",
  "pull-request": "a pull request",
  branch: "a new branch",
  edit: "an edit",
  read: "a read",
  search: "a search",
  tool: "a call of a tool",
  skill: "a skill",
  agent: "a sub-agent",
  request: "a request of the user",
  reply: "a reply",
  finish: "the end of a turn",
  end: "the end of the session",
};

const LEAD_INS: Record<Exclude<keyof Fields, "is">, string> = {
  run: "running",
  whole: "in full",
  typed: "typed as",
  line: "on a command line with",
  output: "whose output has",
  folder: "in",
  ok: "passing",
  subject: "with a subject like",
  message: "with a message like",
  branch: "on a branch like",
  force: "forced",
  text: "saying",
  files: "holding",
  moreFilesThan: "with more files than",
  moreLinesThan: "with more lines than",
  path: "of",
  added: "adding",
  code: "adding code like",
  removed: "removing",
  around: "near",
  operation: "that is a",
  name: "named",
  input: "given",
  by: "by the agent:",
  agent: "by a sub-agent named",
};

function fieldWords({ is: _is, not, ...fields }: Partial<Selector>): string {
  const own = Object.entries(fields).map(([field, value]) => {
    const leadIn = LEAD_INS[field as keyof typeof LEAD_INS];
    if (field === "by") return `by ${value === "main" ? "the main agent" : "a sub-agent"}`;
    if (typeof value === "boolean") return value ? leadIn : `not ${leadIn}`;
    return `${leadIn} ${typeof value === "number" ? value : codeList(listOf(value))}`;
  });
  return [...own, ...(not ? [`(but not ${listOf(not).map(fieldWords).join(", nor ")})`] : [])].join(" ");
}

function selectorWords(selectors: Selector | Selector[]): string {
  return listOf(selectors)
    .map((selector) => `${NOUNS[selector.is]} ${fieldWords(selector)}`.trim())
    .join(", or ");
}

/** Each list is met by any one of its selectors, and all lists must be met. */
export const needsOf = memoizedWeakly(({ needs, needsAll }: PatternOptions): Selector[][] =>
  [...(needs ? [needs] : []), ...(needsAll ?? [])].map((group) => listOf(group)),
);

function windowWords({ since, same }: PatternOptions): string {
  const tie = same ? ` for the same ${same}` : "";
  if (typeof since === "object") return `${tie} since ${selectorWords(since.after)}`;
  return `${tie} earlier in the ${since ?? "session"}`;
}

const mustWords = ({ must }: PatternOptions): string => listOf(must).map(fieldWords).join(", or ");

export function patternWords(options: PatternOptions): string {
  const { when, must, ask } = options;
  const needs = needsOf(options).map(selectorWords).join("; and ");
  const demands = [must && `must be one ${mustWords(options)}`, needs && `needs ${needs}${windowWords(options)}`];
  const demand = demands.filter(Boolean).join(", and ");
  const condition = options.if && selectorWords(options.if);
  const isWindow = typeof options.since === "object" && selectorWords(options.since.after) === condition;
  return [
    demand ? `${selectorWords(when)} ${demand}` : `${ask ? "at" : "never"} ${selectorWords(when)}`,
    condition && (isWindow ? "only if there was one" : `only after ${condition}`),
    options.unless && `not after ${selectorWords(options.unless)}`,
    ask && `the auditor is asked: ${ask}`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** What happened. Of a checklist, it names the step that was missed. */
export function breachWords(options: PatternOptions, occasion: Selector, lacking: Selector[] | undefined): string {
  const missed = needsOf(options).length > 1 ? lacking?.[0] : undefined;
  const example = missed && selectorWords({ ...missed, ...(missed.run && { run: listOf(missed.run)[0] }) });
  if (options.finding) return example ? `${options.finding} (missing: ${example})` : options.finding;
  const fault = lacking ? ` came without ${selectorWords(lacking)}` : options.must && ` is not ${mustWords(options)}`;
  const words = `${selectorWords(occasion)}${fault ?? ""}`;
  return words.charAt(0).toUpperCase() + words.slice(1);
}
