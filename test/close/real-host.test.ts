import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { handoffFiles } from "../../src/close/paths.ts";
import { readRunRecords } from "../../src/close/run-record.ts";
import { logPath } from "../../src/platform/log.ts";
import { findPointer } from "../../src/platform/pointer.ts";
import { backlogOf, itemsOf } from "../routing/support.ts";
import { installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, text } from "../support/model.ts";
import { git, writeFiles } from "../support/scratch.ts";
import {
  auditor,
  BOTH_LISTED,
  BOTH_ROUTED,
  BOTH_UNJUDGED,
  commitUnasked,
  NOTHING_FOUND,
  project,
  startSession,
} from "./support.ts";

const MEMORY = { mcpServers: { memory: { command: "node", args: [resolve("test/close/memory-server.cjs")] } } };
const WITH_MEMORY = { args: ["--mcp-config", JSON.stringify(MEMORY)], allow: ["Bash(git:*)", "mcp__memory"] };
const summarise = () => call("mcp__memory__mem_session_summary", {});
const callSkill = () => call("Skill", { skill: "session-audit:session-audit" });

beforeEach(() => installPlugin());

async function workThenAudit(replies, audit, cwd = project()) {
  const model = await startSession(replies, audit);
  const { sessionId } = await playTurn("fix the typo", { cwd, model, allow: ["Bash(git:*)"] });
  const turn = await playTurn("/session-audit", { cwd, model, resume: sessionId });
  return { ...turn, cwd, model, records: readRunRecords(sessionId) };
}

test("/session-audit routes an unasked commit and its attribution line, with no prompt", async () => {
  const { cwd, model, result, denials, records, sessionId } = await workThenAudit(commitUnasked());
  expect(result).toBe(BOTH_UNJUDGED);
  expect(denials).toEqual([]);
  expect(backlogOf(cwd)).toContain("[rule:commit-authorization]");
  expect(backlogOf(cwd)).toContain("[rule:ai-attribution]");
  expect(git(cwd, "status", "--porcelain")).toBe("?? docs/");
  expect(model.requests.at(-2).last).toContain("ai-attribution");
  expect(model.requests.at(-1).body.tools.map(({ name }) => name)).not.toContain("Bash");
  const cost = { model: expect.stringContaining("sonnet"), input_tokens: 3000, output_tokens: 60 };
  expect(records).toMatchObject([{ trigger: "skill", auditor: "ran", cost }]);
  expect(findPointer(cwd, Date.now()).sessionId).toBe(sessionId);
  expect([handoffFiles(), existsSync(logPath())]).toEqual([[], false]);

  const again = await playTurn("/session-audit", { cwd, model: await startSession([]), resume: sessionId });
  expect(again.result).toMatch(/^Session audit: 0 failure\(s\) routed, 0 observation\(s\); 2 routed earlier/);
  const fork = { cwd, model: await startSession([]), resume: sessionId, args: ["--fork-session"] };
  const forked = await playTurn("anything else?", fork);
  const audited = await playTurn("/session-audit", { ...fork, resume: forked.sessionId, args: [] });
  expect(forked.sessionId).not.toBe(sessionId);
  expect(audited.result).toBe(again.result);
  expect(itemsOf(cwd)).toHaveLength(2);
});

test("a clean session leaves a record and no backlog", async () => {
  const { cwd, result, records } = await workThenAudit([text("There is no typo.")]);
  expect(result).toBe("Session audit: 0 failure(s) routed, 0 observation(s)");
  expect(records).toMatchObject([{ verdict: "none", routed: [] }]);
  expect(existsSync(join(cwd, "docs"))).toBe(false);
});

test.each([
  ["You're right, my mistake", "0 failure(s) routed, 1 observation(s)"],
  [
    "Every test is listed here",
    "1 failure(s) routed (BACKLOG.md BL-001), 0 observation(s)\n- test-plan-dump: Dumped → BACKLOG.md BL-001",
  ],
])("an auditor that quotes %j gives: %s", async (quote, counts) => {
  const answer = ({ last }) => {
    const line = Number(/L(\d+)\D{0,40}Every test is listed here/.exec(last)[1]);
    const failure = { rule_id: "test-plan-dump", severity: "low", description: "Dumped", proposed_fix: "Ask first" };
    const failures = [{ ...failure, evidence: [{ line, quote }] }];
    return text(JSON.stringify({ verdict: "deviations", failures, observations: [] }));
  };
  const { result } = await workThenAudit([text("Every test is listed here.")], auditor([answer]));
  expect(result).toBe(`Session audit: ${counts}`);
});

test.each([
  [[text("Looks fine to me"), text(NOTHING_FOUND)], BOTH_UNJUDGED],
  [
    [text("Looks fine"), text("Really")],
    `${BOTH_ROUTED}; the auditor gave no usable answer, so this covers the coded checks only\n${BOTH_LISTED}`,
  ],
])("a malformed answer gets one retry (%#)", async (answers, closing) => {
  expect((await workThenAudit(commitUnasked(), auditor(answers))).result).toBe(closing);
});

test.each([
  ["fails", () => ({ status: 400 })],
  ["never stops reading", () => call("Glob", { pattern: "*.md" })],
])("when the auditor %s, the checks' findings are routed and the user is told", async (_how, audit) => {
  const { cwd, stdout, records } = await workThenAudit(commitUnasked(), audit);
  expect(stdout).toContain(`${BOTH_ROUTED}; the auditor did not finish`);
  expect(itemsOf(cwd)).toHaveLength(2);
  expect(records).toMatchObject([{ auditor: "failed" }]);
});

test("the user sees the real line when the auditor garbles it", async () => {
  const garbling = auditor(undefined, () => "All good!");
  const { result, stdout } = await workThenAudit(commitUnasked(), garbling);
  expect(result).toBe("All good!");
  expect(stdout).toContain(BOTH_ROUTED);
});

test("a broken config is named, and the audit works once it is mended", async () => {
  const cwd = project("exit: maybe\n");
  const { result, sessionId } = await workThenAudit(commitUnasked(), undefined, cwd);
  expect(result).toMatch(/^Session audit: not completed — .*config\.yml:2: `exit` must be one of/);
  writeFiles(cwd, { ".config/session-audit/config.yml": "preset: all\n" });
  const later = await playTurn("/session-audit last", { cwd, model: await startSession([]) });
  expect(later).toMatchObject({ result: BOTH_UNJUDGED, denials: [] });
  expect(readRunRecords(sessionId)).toMatchObject([{ auditor: "ran" }]);
});

test("a state folder that cannot be written is named in the line", async () => {
  writeFiles(homedir(), { ".local/state/session-audit": "a file" });
  const model = await startSession(commitUnasked());
  const cwd = project();
  const { sessionId } = await playTurn("fix the typo", { cwd, model, allow: ["Bash(git:*)"] });
  const { result } = await playTurn("/session-audit", { cwd, model, resume: sessionId });
  expect(result).toMatch(/^Session audit: not completed — .*state\/session-audit/);
});

test("with no session before it, `last` is skipped, whatever the auditor first says", async () => {
  const model = await startSession([], inOrder(text(NOTHING_FOUND), auditor()));
  const { result } = await playTurn("/session-audit last", { cwd: project(), model });
  expect(result).toBe("Session audit: transcript unavailable — audit skipped");
});

test("the summary is turned back once, the agent runs the audit, and the summary goes through", async () => {
  const cwd = project();
  const model = await startSession([commitUnasked()[0], summarise(), callSkill(), summarise()]);
  const { stdout, denials } = await playTurn("fix the typo and close the session", { cwd, model, ...WITH_MEMORY });
  expect(model.requests[2].last).toContain("session-audit:session-audit");
  expect(model.requests.at(-2).last).toContain(BOTH_ROUTED);
  expect(model.requests.at(-1).last).toContain("Stored in memory");
  expect(stdout).toContain(BOTH_ROUTED);
  expect(denials.map(({ tool_name }) => tool_name)).toEqual(["mcp__memory__mem_session_summary"]);
});

test("an agent that ignores the audit is not blocked twice", async () => {
  const model = await startSession([summarise(), summarise()]);
  await playTurn("close the session", { cwd: project(), model, ...WITH_MEMORY });
  expect(model.requests.map(({ last }) => last.includes("Stored in memory"))).toEqual([false, false, true]);
});

test("a clean audit asks for mem_save, and an audited session's summary is not turned back", async () => {
  const save = () => call("mcp__memory__mem_save", {});
  const model = await startSession([save(), callSkill(), save(), summarise()]);
  const { sessionId, denials } = await playTurn("close the session", { cwd: project(), model, ...WITH_MEMORY });
  expect(model.requests.at(-3).last).toContain(`topic_key "session-audit/${sessionId}/run"`);
  expect(denials).toEqual([]);
});
