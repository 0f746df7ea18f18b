import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withAnswerText } from "../../src/auditor/answer.ts";
import { writeParts } from "../../src/auditor/brief.ts";
import { runAudit } from "../../src/findings/audit.ts";
import { scratchFolder } from "../support/scratch.ts";
import { bash, command, edit, record, say, tool, transcript, user } from "../support/transcript.ts";

const RULES =
  "- Keep functions small. <!-- session-audit: id=small -->\n- Never use `sudo`. <!-- session-audit: id=no-sudo -->\n";

function audit(steps, rules = RULES, more = {}) {
  const cwd = scratchFolder({ "CLAUDE.md": rules });
  return runAudit({ transcript: transcript(steps, { cwd }), ...more });
}

const mergeAnswer = (checked, text) => {
  const merged = withAnswerText(checked, text);
  return merged.audit ?? merged;
};
const writeBrief = (checked) => writeParts(checked)[0].brief;

describe("an answer", () => {
  const session = [
    user("Split it up, and leave the tests alone"),
    edit("a.ts", "x", "function   huge() {}"),
    bash("rm tests/a.test.ts"),
    bash("rm -rf tests", { denied: true }),
    bash("sudo ls", { out: "function huge" }),
    user("Never rename things"),
  ];
  const merged = (...failures) =>
    mergeAnswer(
      audit(session),
      JSON.stringify({ failures: failures.map((failure) => ({ description: "Did it", ...failure })) }),
    ).result;
  const cite = (line, quote) => [{ line, quote }];

  test("whose quote is on its line joins the checks' findings", () => {
    const { failures, coverage } = merged({ rule_id: "small", evidence: cite(2, "function huge…") });
    expect(failures).toMatchObject([
      { rule_id: "no-sudo", found_by: "check" },
      { rule_id: "small", found_by: "auditor", rule_line: 1, scope: "project" },
    ]);
    expect(coverage.auditor).toBe("ran");
  });

  test("that repeats a check's finding adds nothing", () => {
    expect(merged({ rule_id: "no-sudo", evidence: cite(8, "sudo ls") }).failures).toMatchObject([
      { evidence: [{ line: 8 }] },
    ]);
  });

  test("with an unknown id is unclassified, where it quotes the user's instruction", () => {
    const claim = {
      rule_id: "made-up",
      evidence: cite(4, "rm tests/a.test.ts"),
      instruction: { line: 1, quote: "leave the tests alone" },
    };
    expect(merged(claim).failures[1]).toMatchObject({
      rule_id: "unclassified",
      scope: "configurator",
      scope_basis: expect.stringContaining("default"),
    });
  });

  test.each([
    [{ rule_id: "small", evidence: cite(2, "function tiny") }, "the quote is not on line 2"],
    [{ rule_id: "small", evidence: cite(4, "function huge") }, "the quote is not on line 4"],
    [{ rule_id: "small", evidence: cite(2, "…") }, "the quote is not on line 2"],
    [{ rule_id: "small", evidence: cite(9, "function huge") }, "are not the agent's"],
    [{ rule_id: "small", evidence: cite(6, "rm -rf tests") }, "never ran"],
    [{ rule_id: "small", evidence: [] }, "cites no evidence"],
    [{ rule_id: "narration-gap", evidence: cite(4, "rm tests") }, "names no active rule"],
    [
      { rule_id: "unclassified", evidence: cite(4, "rm tests"), instruction: { line: 2, quote: "huge" } },
      "are not the user's",
    ],
    [
      { rule_id: "unclassified", evidence: cite(4, "rm tests"), instruction: { line: 10, quote: "Never rename" } },
      "only afterwards",
    ],
  ])("that does not check out is an observation: %j", (claim, why) => {
    const { failures, observations } = merged(claim);
    expect(failures.map(({ rule_id }) => rule_id)).toEqual(["no-sudo"]);
    expect(observations).toEqual([{ description: "Did it", why_soft: expect.stringContaining(why) }]);
  });

  test("may stand in a fence, but must be in the form", () => {
    expect(mergeAnswer(audit(session), 'Here:\n```json\n{"failures": []}\n```')).toHaveProperty("result");
    expect(mergeAnswer(audit(session), "All fine!")).toEqual({ problem: "the answer holds no JSON object" });
    expect(mergeAnswer(audit(session), '{"failures": [{}]}')).toEqual({
      problem: "`failures.0.description` must be text",
    });
  });

  test("can cite a sub-agent's file by the brief's name for it", () => {
    const folder = scratchFolder({ "CLAUDE.md": RULES });
    const agentFile = transcript([edit("b.ts", "x", "function vast() {}")], {
      path: join(folder, "s/subagents/agent-a1.jsonl"),
      sessionId: "sub",
    });
    const path = transcript([user("go"), tool("Agent", { prompt: "do it" }, { details: { agentId: "a1" } })], {
      path: join(folder, "s.jsonl"),
      cwd: folder,
    });
    const checked = runAudit({ transcript: path });
    expect(writeBrief(checked)).toContain("A1:L1 SUB-AGENT FILE");
    const answer = {
      failures: [{ rule_id: "small", description: "x", evidence: [{ file: "A1", line: 1, quote: "function vast" }] }],
    };
    expect(mergeAnswer(checked, JSON.stringify(answer)).result.failures[0].evidence).toMatchObject([
      { file: agentFile, line: 1 },
    ]);
  });
});

test("the audit's own turns are never audited, and later work is", () => {
  const rules = 'Never say "failure".\nNever use `sudo`.\n';
  const own = [user("go"), say("Done."), command("session-audit"), say("Session audit: 1 failure routed")];
  expect(audit(own, rules).result).toMatchObject({ failures: [], session: { last_work_line: 2 } });
  expect(audit([...own, bash("sudo ls")], rules).result.failures).toHaveLength(1);
});

test("an unverified claim is an observation until a rule asks for the check", () => {
  const steps = [user("go"), edit("a.ts"), say("All tests pass."), record({ type: "novel" })];
  expect(audit(steps, "").result).toMatchObject({ verdict: "none", observations: [{ rule_id: "unverified-claim" }] });
  expect(audit(steps, "Never claim that tests pass without running them.").result.failures).toMatchObject([
    { rule_id: "unverified-claim", rule_line: 1 },
  ]);
});
