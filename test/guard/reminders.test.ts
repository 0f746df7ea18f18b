import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../src/findings/check.ts";
import { remindersPath, reminderText } from "../../src/guard/reminders.ts";
import { estimateTokens } from "../../src/platform/text.ts";
import { cli, hook } from "../support/run.ts";
import { scratchRepository } from "../support/scratch.ts";
import { until } from "../support/tmux.ts";
import { bash, transcript, user } from "../support/transcript.ts";

const RULES = "- Use pnpm, never npm. <!-- session-audit: id=pnpm -->\n- Never use `sudo`.\n";

function project(config = "") {
  const cwd = scratchRepository({ "CLAUDE.md": RULES, ".config/session-audit/config.yml": config });
  const start = new Date(Date.now() - 86_400_000).toISOString();
  const path = transcript([user("go"), bash("npm i"), bash("npm ci")], {
    cwd,
    start,
    path: join(homedir(), ".claude/projects/p/s.jsonl"),
  });
  const begin = async (source = "startup") =>
    JSON.parse((await hook("session-start", { cwd, session_id: "s", source })).stdout || "{}");
  const run = async (...args) => (await cli([...args, "--json"], { cwd })).json();
  return { cwd, path, begin, run };
}

test("a reminder stays under 100 tokens, and is nothing where nothing was broken", () => {
  const text = reminderText(["word ".repeat(30), "long ".repeat(200), "Be brief.", "Be kind.", "Be calm."]);
  expect(estimateTokens(text)).toBeLessThan(100);
  expect(text.split("\n")).toHaveLength(4);
  expect(reminderText([])).toBeUndefined();
});

test("once on, the rules broken lately are restated, until they are muted", async () => {
  const { cwd, begin, run } = project("reminders: true\n");
  await begin();
  await until(() => existsSync(remindersPath(cwd)));
  expect((await begin("compact")).hookSpecificOutput.additionalContext).toMatch(/:\n- Use pnpm, never npm\.$/);
  await run("dismiss", "pnpm", "--reason", "we moved back");
  expect(await begin()).toEqual({});
});

test("the first start announces the tools, once, and reminds of nothing while off", async () => {
  const { begin } = project();
  expect(await begin()).toEqual({ systemMessage: expect.stringContaining("/audit-tools") });
  expect(await begin()).toEqual({});
});

test("a broken config is named at the start", async () => {
  expect((await project("guard: [oops\n").begin()).systemMessage).toMatch(/cannot audit or guard: .*config\.yml:\d/);
});

test("a dismissed finding leaves the audit, the brief's questions and routing, and the report lists it", async () => {
  const { path, run } = project();
  const quotes = async () =>
    (await run("check", path)).failures.flatMap(({ evidence }) => evidence.map(({ quote }) => quote));
  const [{ key }, second] = (await run("check", path)).failures[0].evidence;
  await run("dismiss", key, "--reason", "I asked for it");
  expect(await quotes()).toEqual(["npm ci"]);
  expect((await run("brief", path)).brief).toContain("wrong: I asked for it");
  expect(JSON.stringify(await run("report"))).toContain("I asked for it");
  await run("dismiss", second.key, "--reason", "that too");
  expect((await run("route", path)).routed).toEqual([]);
  await run("dismiss", key, "--undo");
  expect(await quotes()).toEqual(["npm i"]);
});

test("a mistyped key is an error that stores nothing, unless it is forced", async () => {
  const { cwd, run } = project();
  const dismiss = (...more) => cli(["dismiss", "zz00zz00", "--reason", "wrong", ...more], { cwd });
  expect(await dismiss()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("No finding has the key zz00zz00"),
  });
  expect((await run("dismiss")).dismissals).toEqual([]);
  expect((await dismiss("--force")).code).toBe(0);
});

test("a key is known from the project's sessions, or from a check of a transcript that lies elsewhere", async () => {
  const { cwd, path, run } = project();
  const [own] = check({ transcript: path }).failures[0].evidence;
  const elsewhere = transcript([user("go"), bash("npm ci")], { cwd, sessionId: "elsewhere" });
  const [shown] = (await run("check", elsewhere)).failures[0].evidence;
  for (const { key } of [own, shown]) expect((await run("dismiss", key, "--reason", "wrong")).finding).toBe(key);
});

test("a muted rule leaves the brief and the guard, and a dismissal needs a reason", async () => {
  const { cwd, path, run } = project("guard:\n  pnpm: deny\n");
  expect(await cli(["dismiss", "pnpm"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("needs a reason"),
  });
  await run("dismiss", "pnpm", "--reason", "we moved back");
  expect((await run("brief", path)).brief).not.toContain("never npm");
  const call = {
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: "npm i" },
    cwd,
    transcript_path: path,
  };
  expect((await hook("guard", call)).stdout).toBe("");
});
