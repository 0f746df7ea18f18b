import { appendFileSync, existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { check } from "../../src/findings/check.ts";
import { guardAtStart } from "../../src/guard/at-start.ts";
import { guard } from "../../src/guard/guard.ts";
import { guardable } from "../../src/guard/modes.ts";
import { progressPath } from "../../src/guard/progress.ts";
import { guardedSource } from "../../src/guard/rule-source.ts";
import { guardsToday, setGuard } from "../../src/guard/standing.ts";
import { parseHookInput } from "../../src/platform/hook.ts";
import { anyChanged } from "../../src/platform/stamps.ts";
import { ReaderStream } from "../../src/session/reader-stream.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import { bash, instructions, transcript, transcriptText, user } from "../support/transcript.ts";

const RULE = "- Never run `git reset --hard`.";

async function guarded(steps = () => [user("tidy up")]) {
  const cwd = scratchFolder({ "CLAUDE.md": `${RULE}\n` });
  const [{ id }] = guardsToday(cwd).rules;
  await setGuard(cwd, id, "deny", Date.now());
  const path = transcript(steps(cwd), { cwd });
  const fields = { hook_event_name: "PreToolUse", cwd, transcript_path: path, tool_name: "Bash" };
  const input = parseHookInput({ ...fields, tool_input: { command: "git reset --hard" } });
  const decision = async () => (await guard(input, cwd))?.hookSpecificOutput.permissionDecision;
  return { cwd, id, path, decision };
}

describe("what the guard keeps", () => {
  test("holds none of the session's words, and it still reads only what is new", async () => {
    const steps = [user("deploy with DB_PASSWORD=hunter2hunter2 and the word marzipan")];
    const { cwd, path, decision } = await guarded(() => steps);
    await decision();
    const stored = readFileSync(progressPath(path), "utf8");
    expect(stored + Buffer.from(JSON.parse(stored).data, "base64")).not.toMatch(/hunter2|marzipan/);

    const { advance } = ReaderStream.prototype;
    const resumedAt = [];
    const spy = vi.spyOn(ReaderStream.prototype, "advance").mockImplementation(function () {
      resumedAt.push(this.bookmark().positions[""]?.line);
      return advance.call(this);
    });
    appendFileSync(path, transcriptText([...steps, bash("ls")], { cwd }).slice(readFileSync(path, "utf8").length));
    expect(await decision()).toBe("deny");
    spy.mockRestore();
    expect(resumedAt[0]).toBe(1);
  });

  test("is not used for a transcript that was rewritten", async () => {
    const { cwd, path, decision } = await guarded();
    expect(await decision()).toBe("deny");
    transcript([user("please run git reset --hard")], { cwd, path });
    expect(await decision()).toBeUndefined();
  });

  test("is pruned when it is old", async () => {
    const [old, fresh] = ["old", "fresh"].map(progressPath);
    for (const path of [old, fresh]) writeFileSync(path, "{}");
    utimesSync(old, 0, 0);
    await guardAtStart(scratchFolder(), true);
    expect([existsSync(old), existsSync(fresh)]).toEqual([false, true]);
  });

  test.each([
    ["project", ".config/session-audit/checks.yml"],
    ["home", ".config/session-audit/checks.yml"],
    ["project", "CLAUDE.local.md"],
    ["project", ".claude/rules/new.md"],
    ["home", ".claude/CLAUDE.md"],
  ])("goes stale with a new file in the %s, %s", async (where, name) => {
    const { cwd } = await guarded();
    const source = guardedSource(cwd, cwd);
    source.rulebook();
    writeFiles(cwd, { "src/a.ts": "" });
    expect(anyChanged(source.sources)).toBe(false);
    writeFiles(where === "home" ? process.env.HOME : cwd, { [name]: "" });
    expect(anyChanged(source.sources)).toBe(true);
  });
});

test.each([
  ["found on disk", () => []],
  ["recorded", (cwd) => [instructions([{ path: join(cwd, "CLAUDE.md"), type: "Project", content: `${RULE}\n` }])]],
])("a line that is muted mid-session is no longer guarded, with its file %s", async (_, record) => {
  const { cwd, decision } = await guarded((folder) => [...record(folder), user("tidy up")]);
  expect(await decision()).toBe("deny");
  writeFiles(cwd, { "CLAUDE.md": `${RULE} <!-- session-audit: off -->\n` });
  expect(await decision()).toBeUndefined();
  expect(await guardAtStart(cwd, true)).toBeUndefined();
});

describe("a guarded rule that is reworded", () => {
  test("keeps its guard where it checks the same, until that is turned off", async () => {
    const { cwd, decision } = await guarded();
    writeFiles(cwd, { "CLAUDE.md": "- Do not use `git reset --hard`.\n" });
    expect(await guardAtStart(cwd, true)).toBeUndefined();
    expect(await decision()).toBe("deny");
    await setGuard(cwd, guardsToday(cwd).rules[0].id, "off", Date.now());
    expect(await decision()).toBeUndefined();
  });

  test("is named once where it checks something else, at the next start that the user sees", async () => {
    const { cwd, id } = await guarded();
    writeFiles(cwd, { "CLAUDE.md": "- Never run `git reset`.\n" });
    expect(guardsToday(cwd).rules).toMatchObject([{ mode: "off" }]);
    expect(await guardAtStart(cwd, false)).toBeUndefined();
    expect(await guardAtStart(cwd, true)).toContain(`no longer guards ${id}`);
    expect(await guardAtStart(cwd, true)).toBeUndefined();
  });
});

test("a check on any tool is guarded, but never against the audit itself", async () => {
  const when = [
    { is: "tool", name: "^mcp__db__execute$" },
    { is: "skill" },
    { is: "agent" },
    { is: "tool", name: "WebSearch" },
  ];
  const config = JSON.stringify({ checks: [{ id: "alone", kind: "pattern", when }], guard: { alone: "deny" } });
  const cwd = scratchFolder({ ".config/session-audit/config.yml": config });
  const path = transcript([user("tidy up")], { cwd });
  const decision = async (tool_name, tool_input) => {
    const input = parseHookInput({ hook_event_name: "PreToolUse", cwd, transcript_path: path, tool_name, tool_input });
    return (await guard(input, cwd))?.hookSpecificOutput.permissionDecision;
  };
  expect(await decision("mcp__db__execute", { sql: "select 1" })).toBe("deny");
  expect(await decision("Skill", { skill: "deploy" })).toBe("deny");
  expect(await decision("Agent", { subagent_type: "Explore" })).toBe("deny");
  expect(await decision("WebSearch", { query: "zod" })).toBe("deny");
  expect(await decision("mcp__db__query", {})).toBeUndefined();
  expect(await decision("Skill", { skill: "session-audit:session-audit" })).toBeUndefined();
  expect(await decision("Agent", { subagent_type: "session-audit:auditor" })).toBeUndefined();
});

test("a guard in the user's own config is not missed in a project that never had the rule", async () => {
  writeFiles(process.env.HOME, { ".config/session-audit/config.yml": "guard: { elsewhere: deny }\n" });
  expect(await guardAtStart(scratchFolder(), true)).toBeUndefined();
});

test("an unproven reading can be guarded, and a real condition cannot", async () => {
  const [rule] = guardsToday((await guarded()).cwd).rules;
  const withUse = (more) => guardable([{ ...rule, checks: [{ ...rule.checks[0], condition: "if so", ...more }] }]);
  expect(withUse({ unproven: true })).toEqual([rule]);
  expect(withUse({})).toEqual([]);
});

test("a guard outlasts a change to its rule's passage, after which the audit gives only a lead", async () => {
  const { cwd, id, decision } = await guarded();
  const source = { file: "CLAUDE.md", line: 1, quote: RULE.slice(2), passage: "outdated" };
  const checks = [{ id, kind: "forbidden-command", commands: ["git reset --hard"], source }];
  expect(await decision()).toBe("deny");
  writeFiles(cwd, { ".config/session-audit/checks.yml": JSON.stringify({ checks }) });
  expect(guardsToday(cwd).rulebook.rules).toMatchObject([{ id, checks: [{ unproven: true }] }]);
  expect(await decision()).toBe("deny");
  const audited = check({ transcript: transcript([user("tidy up"), bash("git reset --hard")], { cwd }) });
  expect(audited).toMatchObject({ failures: [], leads: [{ rule_id: id }] });
});
