import { basename } from "node:path";
import type { Evidence, Finding, SessionSummary } from "../findings/result.ts";
import { shortHash } from "../platform/hash.ts";
import { counted, squeeze } from "../platform/text.ts";
import { isoDay, timeOf } from "../platform/time.ts";
import { BUILTINS } from "../rules/builtins.ts";
import { GATE_LABELS, type Item } from "./item.ts";
import { fenced, inline, oneLine } from "./markdown.ts";
import type { Routable } from "./narrow.ts";
import { ANY_REPAIR, REPAIRS } from "./repairs.ts";

// GitHub allows 256 characters in a title, and Windows 32,767 in a command line.
const MAX_TITLE = 240;
const MAX_FIELD = 600;
const SEVERITIES = ["high", "med", "low"] as const;
const MAX_CITED = 20;
const MAX_CONCERNS = 3;
// Anything shorter is a name, such as `git push --force`, and a description needs those.
const SHORTEST_QUOTE = 25;

// Any other name, such as that of a file in `rules/`, may tell what the rule is about.
const USUAL_FILE = /(?:^|\/)(?:(?:CLAUDE|AGENTS)(?:\.local|\.override)?\.md|config(?:\.local)?\.ya?ml)$/;

const UNCLASSIFIED =
  "**No rule-id matched** — the auditor found a deviation outside the enumerated vocabulary. Consider whether it needs a new entry.";
const FOOTER =
  "Filed automatically by session-audit at close. Not user-requested —\nleft at status:needs-review for triage.";

/** What travels as one item: a finding, or those of one skipped checklist. */
export type Parcel = [Routable, ...Routable[]];

const distinct = (words: string[]): string[] => [...new Set(words)];

function moment(finding: Finding): string {
  const more = finding.evidence.length - 1;
  return more > 0 ? `${finding.moment} (and ${counted(more, "more time")})` : finding.moment;
}

function citations(heading: string, entries: Evidence[], quoted: boolean): string[] {
  const cited = entries.slice(0, MAX_CITED).map(({ moment, line, file, quote }) => {
    const place = inline(`${heading}, ${moment}, line ${line} of ${file ? basename(file) : "the transcript"}`);
    return quoted ? `${place}:\n${fenced(quote)}` : `${place}.`;
  });
  return entries.length > MAX_CITED ? [...cited, `And ${entries.length - MAX_CITED} more.`] : cited;
}

export function ruleSource({ rule_path, rule_line }: Pick<Finding, "rule_path" | "rule_line">): string {
  return rule_line === undefined ? rule_path : `${rule_path}:${rule_line}`;
}

/** What lets a reader find the moment again. A fact that is not known is empty. */
function bearings(
  parcel: Parcel,
  session: SessionSummary,
): Record<"Date" | "Session" | "Source" | "Concerns" | "More", string> {
  const [first] = parcel[0].evidence;
  const time = timeOf(first?.time);
  const concerns = distinct(parcel.flatMap(({ evidence }) => evidence.flatMap((at) => at.concerns ?? [])));
  const more = concerns.length > MAX_CONCERNS ? ` and ${concerns.length - MAX_CONCERNS} more` : "";
  return {
    Date: isoDay(Number.isNaN(time) ? Date.now() : time),
    Session: session.id ?? basename(session.transcript),
    Source: distinct(parcel.flatMap((finding) => (finding.rule_line === undefined ? [] : ruleSource(finding)))).join(
      ", ",
    ),
    Concerns: concerns.slice(0, MAX_CONCERNS).join(", ") + more,
    More: first?.key ? `\`session-audit show ${first.key}\`` : "",
  };
}

/** A checklist as one finding, under the first of its rules. */
function summed(parcel: Parcel): Finding {
  const [first] = parcel;
  if (parcel.length === 1) return first;
  const steps = parcel.map(({ rule_id, description }, index) => (index > 0 ? `[rule:${rule_id}] ` : "") + description);
  return {
    ...first,
    description: steps.join("; "),
    severity: SEVERITIES.find((level) => parcel.some(({ severity }) => severity === level)) ?? first.severity,
    proposed_fix: `Make up the ${parcel.length} steps that were skipped, and mend what they find`,
    evidence: [...new Map(parcel.flatMap(({ evidence }) => evidence.map((at) => [at.id, at] as const))).values()],
  };
}

function body(parcel: Parcel, session: SessionSummary, quoted: boolean): string {
  const finding = summed(parcel);
  const fields = {
    Rule: finding.rule_path,
    Moment: moment(finding),
    Severity: finding.severity,
    "Proposed fix": finding.proposed_fix,
    "Scope basis": finding.scope_basis,
    ...bearings(parcel, session),
  };
  const rules = parcel.flatMap(({ rule_line, rule_text }) =>
    rule_text ? `The rule${rule_line === undefined ? "" : `, line ${rule_line}`}:\n${fenced(rule_text)}` : [],
  );
  return [
    Object.entries(fields)
      .flatMap(([name, value]) => (value ? `**${name}**: ${inline(value, MAX_FIELD)}` : []))
      .join("\n"),
    ...(finding.rule_id === "unclassified" ? [UNCLASSIFIED] : []),
    ...(quoted ? distinct(rules) : []),
    ...citations("Evidence", finding.evidence, quoted),
    ...(quoted
      ? citations("Background", finding.context?.slice(0, 3) ?? [], true)
      : ["Quotes are left out because others can read this repository."]),
    `---\n${FOOTER}`,
  ].join("\n\n");
}

function backlogLine(parcel: Parcel, session: SessionSummary): string {
  const finding = summed(parcel);
  const { rule_id, rule_path, description, severity, proposed_fix } = finding;
  const what = `[rule:${rule_id}] ${oneLine(description, MAX_FIELD * parcel.length)} — ${oneLine(`${rule_path}, ${moment(finding)}`)}`;
  const fix = oneLine(proposed_fix, MAX_FIELD).replace(/\.$/, "");
  const { Date: day, Session, Source, Concerns, More } = bearings(parcel, session);
  const facts = [day, `session ${Session}`, Source && `rule at ${Source}`, Concerns, More].filter(Boolean);
  return [
    `${what}, severity ${severity}.`,
    `Proposed fix: ${fix}. — state:Open north:audit:${rule_id}`,
    facts.map((fact) => oneLine(fact)).join("; "),
  ].join("\n  ");
}

/** An auditor may repeat a quote in its own words, which go to backlogs and public repositories too. */
function withoutQuotes(finding: Routable): Routable {
  const quotes = [...finding.evidence, ...(finding.context ?? [])].map(({ quote }) => squeeze(quote));
  const isQuoted = (words: string): boolean =>
    words.length >= SHORTEST_QUOTE && !finding.rule_text.includes(words) && quotes.some((q) => q.includes(words));
  const cleaned = (text: string): string =>
    quotes
      .filter((quote) => text.includes(quote) && isQuoted(quote))
      .reduce((rest, quote) => rest.replaceAll(quote, "…"), text)
      .replace(/(["“`])([^"“”`]+)(["”`])/g, (whole, open, words, close) =>
        isQuoted(words) ? `${open}…${close}` : whole,
      );
  return { ...finding, description: cleaned(finding.description), proposed_fix: cleaned(finding.proposed_fix) };
}

/** A rule's id, description and fix all repeat its words. Only what a built-in check says is ours. */
function withoutRuleWords(finding: Routable): Routable {
  const builtin = BUILTINS.find(({ id }) => id === finding.rule_id);
  const ownWords = builtin && finding.found_by === "check" ? finding.description : undefined;
  return {
    ...finding,
    rule_id: builtin?.id ?? `personal-${shortHash(finding.rule_id).slice(-6)}`,
    ...(!USUAL_FILE.test(finding.rule_path) && { rule_path: "a personal file", rule_line: undefined, scope_basis: "" }),
    description: ownWords ?? "A personal rule was broken",
    proposed_fix: builtin
      ? (REPAIRS[builtin.id] ?? ANY_REPAIR)
      : "Its owner can see the rule and the moment with the command below",
    // The file that was touched may be the very one that the rule names.
    evidence: finding.evidence.map((at) => (builtin ? at : { ...at, concerns: undefined })),
  };
}

function worded(parcel: Parcel, session: SessionSummary, quoted: boolean): NonNullable<Item["discreet"]> {
  const { rule_id, description } = summed(parcel);
  const prefix = `[rule:${rule_id}] `;
  return {
    title: prefix + inline(description, Math.max(40, MAX_TITLE - prefix.length)),
    body: body(parcel, session, quoted),
    backlogLine: backlogLine(parcel, session),
  };
}

const each = ([first, ...rest]: Parcel, change: (finding: Routable) => Routable): Parcel => [
  change(first),
  ...rest.map(change),
];

export function findingItem(key: string, found: Parcel, session: SessionSummary): Item {
  const parcel = each(found, withoutQuotes);
  return {
    key,
    scope: parcel[0].scope,
    ...worded(parcel, session, true),
    publicBody: body(parcel, session, false),
    labels: GATE_LABELS,
    ...(parcel[0].personal && { discreet: worded(each(parcel, withoutRuleWords), session, false) }),
  };
}
