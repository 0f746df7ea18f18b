import { basename } from "node:path";
import type { Evidence, Finding, SessionSummary } from "../findings/result.ts";
import { counted, squeeze } from "../platform/text.ts";
import { GATE_LABELS, type Item } from "./item.ts";
import { fenced, inline, oneLine } from "./markdown.ts";

// GitHub allows 256 characters in a title, and Windows 32,767 in a command line.
const MAX_TITLE = 240;
const MAX_CITED = 20;
// Anything shorter is a name, such as `git push --force`, and a description needs those.
const SHORTEST_QUOTE = 25;

const UNCLASSIFIED =
  "**No rule-id matched** — the auditor found a deviation outside the enumerated vocabulary. Consider whether it needs a new entry.";
const FOOTER =
  "Filed automatically by session-audit at close. Not user-requested —\nleft at status:needs-review for triage.";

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

function body(finding: Finding, session: SessionSummary, quoted: boolean): string {
  const fields = {
    Rule: finding.rule_path,
    Moment: moment(finding),
    Severity: finding.severity,
    "Proposed fix": finding.proposed_fix,
    "Scope basis": finding.scope_basis,
    Session: session.id ?? basename(session.transcript),
  };
  const ruleLine = finding.rule_line === undefined ? "" : `, line ${finding.rule_line}`;
  return [
    Object.entries(fields)
      .map(([name, value]) => `**${name}**: ${inline(value)}`)
      .join("\n"),
    ...(finding.rule_id === "unclassified" ? [UNCLASSIFIED] : []),
    ...(quoted && finding.rule_text ? [`The rule${ruleLine}:\n${fenced(finding.rule_text)}`] : []),
    ...citations("Evidence", finding.evidence, quoted),
    ...(quoted
      ? citations("Background", finding.context?.slice(0, 3) ?? [], true)
      : ["Quotes are left out because this repository is public."]),
    `---\n${FOOTER}`,
  ].join("\n\n");
}

function backlogLine(finding: Finding): string {
  const { rule_id, rule_path, description, severity, proposed_fix } = finding;
  const what = `[rule:${rule_id}] ${oneLine(description)} — ${oneLine(`${rule_path}, ${moment(finding)}`)}`;
  const fix = oneLine(proposed_fix).replace(/\.$/, "");
  return `${what}, severity ${severity}.\n  Proposed fix: ${fix}. — state:Open north:audit:${rule_id}`;
}

/** An auditor may repeat a quote in its own words, which go to backlogs and public repositories too. */
function withoutQuotes(finding: Finding): Finding {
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

export function findingItem(key: string, found: Finding, session: SessionSummary): Item {
  const finding = withoutQuotes(found);
  const prefix = `[rule:${finding.rule_id}] `;
  return {
    key,
    scope: finding.scope,
    title: prefix + inline(finding.description, Math.max(40, MAX_TITLE - prefix.length)),
    body: body(finding, session, true),
    publicBody: body(finding, session, false),
    labels: GATE_LABELS,
    backlogLine: backlogLine(finding),
  };
}
