import type { Audit } from "../findings/audit.ts";
import type { Lead } from "../findings/result.ts";
import { clip, estimateTokens, printable, squeeze } from "../platform/text.ts";
import { type Cite, fitDigest } from "./brief/digest.ts";
import { type Entry, readEntries } from "./brief/entries.ts";
import { listRules } from "./brief/rule-list.ts";
import { ANSWER_FORMAT, SCOPE, TASK } from "./brief/task.ts";

// Shares of what the fixed text leaves of the budget. The digest gets all that these do not use.
const SHARES = { rules: 0.4, leads: 0.12, settled: 0.04, files: 0.03 };
const LEADS_PER_RULE = 12;
const CLOSING_NOTE_TOKENS = 150;

/** The sub-agents' files in the order that they appear: the first is A1. */
export function fileAliases(places: { file?: string }[]): string[] {
  return [...new Set(places.flatMap(({ file }) => file ?? []))];
}

function fitLines(lines: string[], budget: number): string {
  let room = budget;
  const kept = lines
    .map((line) => squeeze(printable(line)))
    .filter((line) => {
      room -= estimateTokens(`${line}\n`);
      return room >= 0;
    });
  return (
    [...kept, ...(kept.length < lines.length ? [`(${lines.length - kept.length} more are left out)`] : [])].join(
      "\n",
    ) || "None."
  );
}

/** Each rule's first lead comes before any rule's second, so that one noisy rule cannot crowd out the rest. */
function interleaved(leads: Lead[]): Lead[] {
  const counts = new Map<string, number>();
  const numbered = leads.map((lead) => ({
    lead,
    nth: counts.set(lead.rule_id, (counts.get(lead.rule_id) ?? 0) + 1).get(lead.rule_id) ?? 0,
  }));
  return numbered
    .filter(({ nth }) => nth <= LEADS_PER_RULE)
    .sort((a, b) => a.nth - b.nth)
    .map(({ lead }) => lead);
}

/** All that the auditor is given, within the configured budget however long the session was. */
export function writeBrief({ result, rulebook, config, choices, sessionRoot }: Audit): string {
  const entries = readEntries(result.session.transcript, sessionRoot);
  const files = fileAliases(entries);
  const cite: Cite = ({ line, file }) =>
    file && files.includes(file) ? `A${files.indexOf(file) + 1}:L${line}` : `${file ? `${file}:` : ""}L${line}`;
  const free = config.auditor.budget - estimateTokens(TASK + SCOPE + ANSWER_FORMAT) - CLOSING_NOTE_TOKENS;

  const rules = rulebook.rules.filter(({ id }) => id !== "unclassified");
  const leads = interleaved(result.leads).map(
    ({ rule_id, question, evidence }) =>
      `- ${rule_id} at ${cite(evidence)}: ${evidence.description}. ${question} Quote: ${clip(evidence.quote, 160)}`,
  );
  const settled = [
    ...result.failures.map(
      ({ rule_id, evidence }) => `- Found: ${rule_id} at ${clip(evidence.map(cite).join(", "), 200)}`,
    ),
    ...choices.dismissals.flatMap(({ rule_id, finding, reason }) =>
      finding ? `- The user called a finding${rule_id ? ` of ${rule_id}` : ""} wrong: ${clip(reason, 200)}` : [],
    ),
  ];
  const sources = [
    `The transcript is ${result.session.transcript}; L12 is its line 12.`,
    ...result.coverage.gaps.map((gap) => `Missing from it: ${gap}.`),
    ...files.map((file, index) => `A${index + 1} is the sub-agent transcript ${file}`),
  ];
  const head = [
    TASK,
    `## Rules to audit\n\nThis list is closed. Brackets hold a rule's heading or what its passage goes on to say. Code has already checked the rules marked (code): judge their leads, and add a breach of your own only where it is beyond doubt.\n\n${listRules(rules, new Set(result.leads.map(({ rule_id }) => rule_id)), entries, free * SHARES.rules) || "None: only `unclassified` can apply."}`,
    SCOPE,
    `## Already settled\n\nDo not repeat these.\n\n${fitLines(settled, free * SHARES.settled)}`,
    `## Leads\n\nCode saw these and could not decide. They are questions, and many are innocent. Only the first ${LEADS_PER_RULE} of each rule are shown.\n\n${fitLines(leads, free * SHARES.leads)}`,
    `## Session\n\n${fitLines(sources, Math.max(free * SHARES.files, 150))}`,
  ].join("\n\n");

  const leadPlaces = new Set(result.leads.map(({ evidence }) => cite(evidence)));
  const isLead = (entry: Entry): boolean => leadPlaces.has(cite(entry));
  const digest = fitDigest(
    entries,
    config.auditor.budget - estimateTokens(head + ANSWER_FORMAT) - CLOSING_NOTE_TOKENS,
    cite,
    isLead,
  );
  return `${head}\n${digest.leftOut}\n\n${digest.text}\n\n${ANSWER_FORMAT}\n`;
}
