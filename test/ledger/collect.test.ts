import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventFromHook } from "../../src/ledger/from-hook.ts";
import { installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { cli, hook } from "../support/run.ts";
import { git, scratchFolder, scratchRepository } from "../support/scratch.ts";
import { brief, described, LEDGER, validLines } from "./support.ts";

const SILENT = { code: 0, stdout: "", stderr: "" };
const skillCall = (cwd, more) => ({
  cwd,
  session_id: "s1",
  tool_name: "Skill",
  tool_input: { skill: "deploy" },
  ...more,
});

test.each([
  [{ tool_name: "Skill", tool_input: { skill: "ops:deploy" } }, "skill ops:deploy"],
  [{ tool_name: "Task", tool_input: { subagent_type: "Explore" } }, "agent Explore"],
  [{ tool_name: "Agent", tool_input: {} }, "agent general-purpose"],
  [{ command_name: "review", command_source: "projectSettings" }, "command review"],
])("maps %j", (input, expected) => {
  expect(brief([eventFromHook(input)])).toEqual([expected]);
});

test.each([
  [{ tool_name: "Bash", tool_input: { skill: "deploy" } }],
  [{ tool_name: "TaskCreate", tool_input: {} }],
  [{ tool_name: "Workflow", tool_input: {} }],
  [{ tool_name: "Skill", tool_input: { skill: 7 } }],
  [{ command_name: "init", command_source: "builtin" }],
  [null],
])("maps %j to nothing", (input) => {
  expect(eventFromHook(input)).toBeNull();
});

test.each(["", "not json", "[]", '{"tool_name":"Skill"', "\0\xff"])("is silent on the input %j", async (input) => {
  const cwd = scratchFolder();
  expect(await hook("ledger", input, { cwd })).toMatchObject(SILENT);
  expect(existsSync(join(cwd, ".claude"))).toBe(false);
});

test("is silent where it cannot write", async () => {
  const readOnly = scratchFolder();
  chmodSync(readOnly, 0o555);
  onTestFinished(() => chmodSync(readOnly, 0o755));
  // Permissions do not stop root, but a file in the folder's place does.
  for (const cwd of [readOnly, scratchFolder({ ".claude": "" })]) {
    expect(await hook("ledger", skillCall(cwd))).toMatchObject(SILENT);
  }
});

test("records nothing where config says so", async () => {
  const cwd = scratchFolder({ ".config/session-audit/config.yml": "ledger:\n  record: false\n" });
  expect(await hook("ledger", skillCall(cwd))).toMatchObject(SILENT);
  expect(existsSync(join(cwd, LEDGER))).toBe(false);
});

test("keeps to the session's project after a cd", async () => {
  const root = scratchFolder({ "sub/a.txt": "" });
  await hook("ledger", skillCall(join(root, "sub")), { env: { CLAUDE_PROJECT_DIR: root } });
  expect(brief(validLines(root))).toEqual(["skill deploy"]);
});

test("in the real host each use leaves one line, which a backfill does not repeat", async () => {
  const cwd = scratchRepository({
    ".claude/skills/deploy/SKILL.md": described("deploy"),
    ".claude/skills/apart/SKILL.md": described("apart", "Runs by itself", "context: fork\nbackground: false\n"),
    ".claude/commands/ops/ship.md": "Ship it",
    ".claude/commands/review.md": "Review it our way",
    ".claude/agents/checker.md": described("checker"),
  });
  await installPlugin();
  const play = async (prompt, ...replies) => {
    const model = await startModel(inOrder(...replies, text("Done.")));
    return playTurn(prompt, { cwd, model, allow: ["Skill", "Agent"] });
  };
  const delegation = { subagent_type: "checker", description: "Check", prompt: "Check it" };
  const { sessionId } = await play(
    "go",
    call("Skill", { skill: "deploy" }),
    call("Skill", { skill: "unknown" }),
    call("Agent", delegation),
  );
  await play("/ops:ship now", call("Skill", { skill: "ops:ship" }));
  for (const typed of ["/init", "/usage", "/review", "/apart"]) await play(typed);

  const events = validLines(cwd);
  expect(brief(events)).toEqual([
    "skill deploy",
    "agent checker",
    "command ops:ship",
    "command review",
    "command apart",
  ]);
  expect(events[0]).toMatchObject({ session_id: sessionId, source: "hook" });
  expect(git(cwd, "status", "--porcelain")).toBe("");
  expect((await cli(["ledger", "backfill", "--apply", "--json"])).json()).toMatchObject({
    events: 0,
    already_recorded: 5,
  });
});

test("/trace-mining runs its read-only commands without a prompt", async () => {
  const cwd = scratchRepository({ ".claude/skills/deploy/SKILL.md": described("deploy") });
  const commands = [
    "ledger query",
    "ledger backfill",
    "ledger unused --universal",
    "gaps observe 'tidy imports' --type no-trigger",
    "gaps recommend",
  ];
  const model = await startModel(
    inOrder(...commands.map((rest) => call("Bash", { command: `session-audit ${rest}` }))),
  );
  await installPlugin();
  const { denials, sessionId } = await playTurn("/trace-mining", { cwd, model });
  expect(denials).toEqual([]);
  expect(model.requests[3].last).toMatch(/deploy +skill +project/);
  expect(validLines(cwd)).toMatchObject([
    { item_name: "session-audit:trace-mining" },
    { item_name: "tidy imports", event_type: "no-trigger", session_id: sessionId },
  ]);
});
