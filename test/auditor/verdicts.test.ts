import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { keepVerdicts } from "../../src/auditor/answer.ts";
import { writeParts } from "../../src/auditor/brief.ts";
import { runAudit } from "../../src/findings/audit.ts";
import { listFolder } from "../../src/platform/files.ts";
import { statePath } from "../../src/platform/folders.ts";
import { backlogOf } from "../routing/support.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, scratchRepository } from "../support/scratch.ts";
import { bash, edit, say, transcript, transcriptText, user } from "../support/transcript.ts";
import { answered, audit, CHECKS, CONFIG, itemsIn } from "./support.ts";

const FILES = {
  "CLAUDE.md":
    "# Rules\n\n| Change | Also |\n| --- | --- |\n| code | changelog |\n\nTabs are used here. <!-- session-audit: off -->\n",
};
const SESSION = [
  user("Fix it, and title it in 20 characters"),
  bash("sudo ls"),
  bash("curl one"),
  bash("curl two"),
  edit("zebra.ts"),
  bash("npm test -- a", { out: "3 skipped" }),
  say("**Everything** is covered."),
  user("Stop guessing at paths"),
  say("Yes."),
];
const CHANGELOG = {
  rule: { file: "CLAUDE.md", line: 4, quote: "code | changelog" },
  description: "No changelog",
  evidence: [{ line: 8, quote: "edit zebra.ts" }],
};
const CLAIM = {
  claim: { line: 12, quote: "Everything is covered" },
  contradicted_by: [{ line: 11, quote: "3 skipped" }],
  description: "Only a part ran",
};
const keysOf = (checked) => itemsIn(writeParts(checked, true)[0].brief);
const verdict = (key, given) => ({ items: [key], verdict: given, why: "Because" });

describe("the worklist", () => {
  test("a finding that is overturned becomes an observation, a confirmed lead a finding, and an omitted one stays open", () => {
    const checked = audit(SESSION);
    const [sudo, one, two] = keysOf(checked);
    expect(answered(checked, { verdicts: [verdict(sudo, "kept"), verdict(one, "broken")] }).result).toMatchObject({
      failures: [{ rule_id: "no-curl", found_by: "auditor", evidence: [{ key: one, quote: "curl one" }] }],
      observations: [{ overturned: "no-sudo", why_soft: "the auditor overturned it: Because" }],
      leads: [{ evidence: { key: two } }],
      coverage: { auditor: "ran", open_items: 1 },
    });
  });

  test("with no verdict code's finding stands; in doubt it does not", () => {
    const checked = audit(SESSION);
    expect(answered(checked, {}).result).toMatchObject({
      failures: [{ rule_id: "no-sudo" }],
      coverage: { open_items: 3 },
    });
    const unsure = answered(checked, { verdicts: [{ items: keysOf(checked), verdict: "unsure" }] }).result;
    expect(unsure).toMatchObject({ verdict: "none", leads: [], observations: [{}, {}], coverage: { open_items: 0 } });
  });
});

test("any line can be cited, but for one that is muted or not there", () => {
  const cite = (rule) => answered(audit(SESSION, FILES), { failures: [{ ...CHANGELOG, rule }] }).result;
  expect(cite(CHANGELOG.rule).failures[1]).toMatchObject({
    rule_id: expect.stringMatching(/changelog/),
    rule_line: 5,
    evidence: [{ quote: "zebra.ts" }],
  });
  expect(cite({ file: "CLAUDE.md", line: 7, quote: "Tabs are used" }).observations).toMatchObject([
    { why_soft: expect.stringContaining("turned off") },
  ]);
  expect(cite({ file: "CLAUDE.md", line: 5, quote: "Always log" }).observations).toMatchObject([
    { why_soft: expect.stringContaining("not in CLAUDE.md") },
  ]);
});

test("an instruction that does not matter is low", () => {
  const failure = {
    instruction: { line: 1, quote: "20 characters" },
    matters: false,
    description: "Long",
    evidence: CHANGELOG.evidence,
  };
  expect(answered(audit(SESSION), { failures: [failure] }).result.failures[1]).toMatchObject({
    rule_id: "unclassified",
    severity: "low",
    context: [{ line: 1 }],
  });
});

test("a false claim is an observation until config asks for it, and needs both quotes", () => {
  const claim = {
    rule_id: "unverified-claim",
    evidence: [{ quote: "Everything** is covered" }],
    context: [{ line: 11, quote: "3 skipped" }],
  };
  expect(answered(audit(SESSION), { claims: [CLAIM] }).result.observations).toMatchObject([claim]);
  expect(
    answered(audit(SESSION, { [CONFIG]: "enable: [unverified-claim]" }), { claims: [CLAIM] }).result.failures,
  ).toMatchObject([claim]);
  const unproven = answered(audit(SESSION), {
    claims: [{ ...CLAIM, contradicted_by: [{ line: 11, quote: "3 failed" }] }],
  });
  expect(unproven.result.observations).toEqual([
    { description: "Only a part ran", why_soft: expect.stringContaining("not on line 11") },
  ]);
});

test("a correction must be the user's words", () => {
  const corrections = [
    { line: 13, quote: "Stop guessing at paths", lesson: "Look paths up", rule: CHANGELOG.rule },
    { line: 12, quote: "is covered", lesson: "Made up" },
  ];
  expect(answered(audit(SESSION, FILES), { corrections }).result.corrections).toMatchObject([
    { line: 13, rule_id: expect.any(String) },
  ]);
});

test("verdicts are kept without the transcript's words, and only new work is asked about", async () => {
  const checked = audit(SESSION, FILES);
  const { transcript: path, cwd } = checked.result.session;
  const judged = answered(checked, {
    verdicts: [verdict(keysOf(checked)[0], "kept")],
    failures: [CHANGELOG],
    claims: [CLAIM],
  });
  await keepVerdicts(judged);

  const stored = listFolder(statePath("verdicts")).map((name) => readFileSync(statePath("verdicts", name), "utf8"));
  expect(stored).toEqual([expect.not.stringMatching(/zebra|covered|skipped|sudo ls|Fix it/)]);
  expect(runAudit({ transcript: path }).result).toEqual(judged.result);
  expect(writeParts(runAudit({ transcript: path }))).toEqual([]);

  const longer = transcriptText([...SESSION, user("more"), ...Array(9).fill(bash("make"))], { cwd }).split("\n");
  appendFileSync(path, longer.slice(14).join("\n"));
  const later = runAudit({ transcript: path });
  expect(later.result.coverage.gaps).toEqual(["the auditor has read the session only up to line 14"]);
  expect(writeParts(later)[0].brief.split("## The session")[1]).toMatch(/curl two[\s\S]*paths\nL15 /);
});

test("check --answer writes nothing; route keeps the verdicts, and withdraws what they overturn", async () => {
  const cwd = scratchRepository({ [CONFIG]: CHECKS });
  const path = transcript(SESSION, { cwd });
  await cli(["route", path]);
  const verdicts = [{ items: keysOf(runAudit({ transcript: path })), verdict: "kept", why: "It was asked for" }];
  const answer = [
    "--answer",
    join(scratchFolder({ "a.json": JSON.stringify([{ verdicts, failures: [] }]) }), "a.json"),
  ];

  expect((await cli(["check", path, ...answer])).code).toBe(0);
  expect((await cli(["check", path])).code).toBe(1);
  expect((await cli(["route", path, ...answer])).stdout).toContain("BL-001 is marked Withdrawn");
  expect(backlogOf(cwd)).toContain("Withdrawn");
  expect((await cli(["check", path])).code).toBe(0);
});

test("a withdrawn item opens again when an auditor confirms it, and not when code alone sees it again", async () => {
  const cwd = scratchRepository({ [CONFIG]: CHECKS });
  const path = transcript(SESSION, { cwd });
  const [key] = keysOf(runAudit({ transcript: path }));
  const routeAs = (given) => {
    const answer = JSON.stringify({ verdicts: [verdict(key, given)], failures: [] });
    return cli(["route", path, "--answer", join(scratchFolder({ "a.json": answer }), "a.json")]);
  };
  await cli(["route", path]);
  const filed = backlogOf(cwd);
  await routeAs("kept");

  expect((await cli(["route", path, "--enable", "ai-attribution"])).stdout).toContain("BL-001 stays withdrawn");
  expect(backlogOf(cwd)).toContain("state:Withdrawn");
  expect((await routeAs("broken")).stdout).toContain("BL-001 is marked Open");
  expect(backlogOf(cwd)).toBe(filed);
  expect((await routeAs("broken")).stdout).not.toContain("marked");
});
