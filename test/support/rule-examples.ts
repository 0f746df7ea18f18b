// Plays sessions written in the notation that docs/rules/notation.md describes.
import { homedir } from "node:os";
import { describe, expect, test } from "vitest";
import { runAudit } from "../../src/findings/audit.ts";
import { BUILTINS } from "../../src/rules/builtins.ts";
import { scratchFolder, writeFiles } from "./scratch.ts";
import * as step from "./transcript.ts";

const MARK = / +← (reported|lead)(?:: (.+))?$/m;
const SETUP = /^(rule|check|branch|context|file \S+):\s([\s\S]*)/;

function parted(text, separator) {
  const at = text.indexOf(separator);
  return at === -1 ? [text] : [text.slice(0, at), text.slice(at + separator.length)];
}

function shell(text) {
  const [, line, outcome, out] = /^([\s\S]*?)(?: =>(?: (failed|denied):?)?(?:\s([\s\S]*))?)?$/.exec(text);
  return step.bash(line, { out, failed: outcome === "failed", denied: outcome === "denied" });
}

function edit(path, text) {
  const [before, after] = parted(text, " -> ");
  return after === undefined ? step.edit(path, "old()", text) : step.edit(path, before, after);
}

const STEPS = [
  [/^user: (.*)/s, step.user],
  [/^queued: (.*)/s, step.queued],
  [/^agent: (.*)/s, step.say],
  [/^\$ (.*)/s, shell],
  [/^edit (\S+):\s(.*)/s, edit],
  [/^create (\S+):\s(.*)/s, step.write],
  [/^read (\S+)(?::\s(.*))?$/s, step.read],
  [/^attached (\S+)$/, (filename) => step.attachment({ type: "file", filename })],
  [/^ask: (.*) => (.*)/s, step.ask],
  [/^plan: (.*)/s, (plan) => step.tool("ExitPlanMode", { plan })],
  [/^skill \/([\w:-]+):\s(.*)/s, (name, body) => step.command(name, "", body)],
  [/^delegate ([\w-]+): (.*)/s, (subagent_type, prompt) => step.tool("Agent", { subagent_type, prompt })],
  [/^tool (\w+)(?: => (failed))?$/, (name, failed) => step.tool(name, {}, { failed })],
  [/^notification: (.*)/s, step.notification],
  [/^compacted: (.*)/s, step.compaction],
];

function stepOf(text) {
  for (const [form, build] of STEPS) {
    const match = form.exec(text);
    if (match) return build(...match.slice(1));
  }
  throw new Error(`not a step: ${text}`);
}

/** Audits a session with these built-ins on. `stepAt` gives the index of the step that evidence cites. */
export function play(lines, enable = []) {
  const mismarked = lines.find((line) => line.includes(" ← ") && !MARK.test(line));
  if (mismarked) throw new Error(`a mark is "← reported" or "← lead", and silence has none: ${mismarked}`);
  const setup = lines.map((line) => SETUP.exec(line.replace(MARK, "")) ?? []);
  const values = (key) => setup.filter(([, name]) => name === key).map(([, , value]) => value);
  const list = (key) => values(key).map((value) => `- ${value}\n`);
  const cwd = scratchFolder({
    "CLAUDE.md": list("rule").join(""),
    ...(list("check").length > 0 && { ".config/session-audit/config.yml": `checks:\n${list("check").join("")}` }),
  });
  const fileOf = (name) => (name?.startsWith("file ~/") ? name.slice("file ~/".length) : undefined);
  for (const [, name, content] of setup) if (fileOf(name)) writeFiles(homedir(), { [fileOf(name)]: content });

  const stepOfLine = [];
  const steps = lines.flatMap((line, index) => {
    if (setup[index].length > 0) return [];
    return (session) => {
      const records = stepOf(line.replace(MARK, ""))(session);
      stepOfLine.push(...records.map(() => index));
      return records;
    };
  });
  const contextTokens = Number(values("context")[0] ?? 20_000);
  const transcript = step.transcript(steps, { branch: values("branch")[0], contextTokens });
  const stepAt = ({ file, line }) =>
    file && file !== transcript
      ? setup.findIndex(([, name]) => file.endsWith(`/${fileOf(name)}`))
      : stepOfLine[line - 1];
  return { ...runAudit({ transcript, cwd, enable }), stepAt };
}

/** Fails unless the check is in force, and the findings and leads are exactly those that the session marks. */
export function expectAsMarked(id, lines) {
  const { result, rulebook, stepAt } = play(lines, BUILTINS.some((builtin) => builtin.id === id) ? [id] : []);
  const own = rulebook.rules.filter(({ checks }) => checks.some(({ check }) => check === id)).map((rule) => rule.id);
  expect(own, `rules that use ${id}`).not.toEqual([]);
  const seen = [
    ...result.failures.flatMap(({ rule_id, evidence }) => evidence.map((each) => [each, "reported", rule_id])),
    ...result.leads.map(({ rule_id, evidence }) => [evidence, "lead", rule_id]),
  ];
  const actual = seen.map(
    ([evidence, mark, rule]) => `step ${stepAt(evidence) + 1}: ${mark}${own.includes(rule) ? "" : ` by ${rule}`}`,
  );
  const marks = lines.map((line) => MARK.exec(line));
  const wanted = marks.flatMap((mark, index) => (mark ? `step ${index + 1}: ${mark[1]}` : []));
  expect(actual.sort()).toEqual(wanted.sort());
  for (const [evidence] of seen) expectQuote(evidence.quote, lines[stepAt(evidence)]);
}

const spaced = (text) => text.replace(/\s+/g, " ").trim();

/** A quote is the one that the mark gives, or else words of the step itself. */
function expectQuote(quote, line) {
  const given = MARK.exec(line)[2];
  if (given) return expect(spaced(quote), "the quote").toBe(spaced(given));
  expect(spaced(quote), "the quote").not.toBe("");
  const pieces = quote.replace("/home/dev/app/", "").split("…");
  for (const piece of pieces) expect(spaced(line.replace(MARK, "")), "the quote").toContain(spaced(piece));
}

/**
 * Two tables for one check. `flagged` sessions give a finding or a lead; `clean` ones are near misses, and give at most a lead.
 * `given` is the rule for each session that states none.
 */
export function testRule(id, { given = [], flagged, clean }) {
  const table = (name, sessions, flags) =>
    describe(name, () => {
      for (const lines of sessions) {
        const title = lines.join(" / ").replaceAll("\n", "⏎");
        const fits = flags ? lines.some((line) => MARK.test(line)) : !title.includes("← reported");
        if (!fits) throw new Error(`in the wrong table: ${title}`);
        const rules = lines.some((line) => /^(?:rule|check):/.test(line)) ? [] : given;
        test(title, () => expectAsMarked(id, [...lines, ...rules]));
      }
    });
  if (flagged.length > 0) table("flagged", flagged, true);
  table("clean", clean, false);
}

/** What a monitor of this plugin tells the agent. */
export const nudge = (nextStep) =>
  `notification: session-audit pr-settlement: pull request 7 is waiting. Next step: ${nextStep}.`;
