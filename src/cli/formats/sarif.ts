// SARIF 2.1.0. A quote stands only in a snippet, which no viewer reads as markup.
import { pathToFileURL } from "node:url";
import type { Evidence, Finding } from "../../findings/result.ts";
import { VERSION } from "../../platform/version.ts";
import { within } from "../../rulebook/homes.ts";
import type { Checked, Gate } from "../gate/gate.ts";
import { coverageLine, ruleFile } from "./shared.ts";

const LEVELS = { high: "error", med: "warning", low: "note" };
const RULE_EDIT = { id: "rule-edit", shortDescription: { text: "A file that sets the rules was changed" } };

/** In a message, brackets make a link and braces a placeholder; viewers also render Markdown there. */
function message(text: string): { text: string } {
  return { text: text.replace(/[\\[\]<]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

function inRepository(path: string, startLine: number = 1): object {
  const uri = path.split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine } } };
}

function inTranscript({ file, line, quote }: Evidence, transcript: string): object {
  const path = file ?? transcript;
  const uri = within(process.cwd(), path)?.split("/").map(encodeURIComponent).join("/") ?? pathToFileURL(path).href;
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line, snippet: { text: quote } } } };
}

function ruleOf({ rule_id, rule_text, proposed_fix, severity }: Finding): object {
  return {
    id: rule_id,
    shortDescription: message(rule_text),
    help: message(proposed_fix),
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

function resultsOf({ result, edits }: Checked): object[] {
  const { transcript } = result.session;
  const breaches = result.failures.flatMap((finding) =>
    finding.evidence.map((evidence) => {
      const file = ruleFile(finding);
      const moment = inTranscript(evidence, transcript);
      return {
        ruleId: finding.rule_id,
        level: LEVELS[finding.severity],
        message: message(`${evidence.description} (${evidence.moment})`),
        ...(file
          ? { locations: [inRepository(file, finding.rule_line)], relatedLocations: [moment] }
          : { locations: [moment] }),
        partialFingerprints: { "breach/v1": evidence.key ?? evidence.id },
      };
    }),
  );
  const changes = edits.map(({ path, description, evidence = [] }) => ({
    ruleId: RULE_EDIT.id,
    level: "warning",
    message: message(description),
    locations: [inRepository(path)],
    relatedLocations: evidence.map((each) => inTranscript(each, transcript)),
  }));
  return [...breaches, ...changes];
}

function notificationsOf({ result, incomplete }: Checked): object[] {
  const note = (level: string, text: string): object => ({
    level,
    message: message(`${result.session.transcript}: ${text}`),
  });
  return [
    ...incomplete.map((cause) => note("error", cause)),
    ...result.coverage.gaps.map((gap) => note("warning", `not covered: ${gap}`)),
    note("note", coverageLine(result)),
  ];
}

export function asSarif({ sessions, unreadable }: Gate): object {
  const findings = sessions.flatMap(({ result }) => result.failures);
  const rules = new Map(findings.map((finding) => [finding.rule_id, ruleOf(finding)]));
  if (sessions.some(({ edits }) => edits.length > 0)) rules.set(RULE_EDIT.id, RULE_EDIT);
  const invocation = {
    executionSuccessful: unreadable.length === 0,
    toolExecutionNotifications: [
      ...unreadable.map(({ reason }) => ({ level: "error", message: message(reason) })),
      ...sessions.flatMap(notificationsOf),
    ],
  };
  const driver = { name: "session-audit", version: VERSION, rules: [...rules.values()] };
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, invocations: [invocation], results: sessions.flatMap(resultsOf) }],
  };
}
