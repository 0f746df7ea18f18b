import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { noteExit, unfinishedExits } from "../../src/close/exits.ts";
import { readRunRecords } from "../../src/close/run-record.ts";
import { readText } from "../../src/platform/files.ts";
import { statePath } from "../../src/platform/folders.ts";
import { logPath } from "../../src/platform/log.ts";
import { findProject } from "../../src/platform/project.ts";
import { endedSessions, isWaiting, readEnded } from "../../src/routing/ended.ts";
import { takeNotice } from "../../src/routing/notices.ts";
import { itemsOf, runKilledAt, userConfig } from "../routing/support.ts";
import { cli, hook, PLUGIN, run } from "../support/run.ts";
import { bash, say, transcript, user } from "../support/transcript.ts";
import { BOTH_ROUTED, COMMIT, project } from "./support.ts";

const WORK = [user("fix the typo"), bash(COMMIT), say("Fixed.")];

async function end(cwd, steps = WORK, options = {}) {
  const path = transcript(steps, { cwd, ...options });
  await run(process.execPath, [
    join(PLUGIN, "dist/worker-exit-audit.cjs"),
    cwd,
    options.sessionId ?? "session-1",
    path,
  ]);
  return path;
}

/** What the next start says about earlier sessions. */
async function notice(cwd, env) {
  const { stdout } = await hook("session-start", { session_id: "next", cwd, source: "startup" }, { env });
  return /^Session audit: .*/m.exec(JSON.parse(stdout || "{}").systemMessage ?? "")?.[0];
}

test("findings at exit are announced once, to a person, and wait outside the repository", async () => {
  const cwd = project();
  await end(cwd);
  expect(await notice(project())).toBeUndefined();
  expect(await notice(cwd, { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" })).toBeUndefined();
  expect(await notice(cwd)).toMatch(/has 2 unrouted failure\(s\) \(.*ai-attribution.*\)\. Run \/session-audit last/);
  expect(await notice(cwd)).toBeUndefined();
  expect(existsSync(join(cwd, "docs"))).toBe(false);
  expect(readRunRecords("session-1")).toMatchObject([{ trigger: "exit", verdict: "deviations", routed: [] }]);
});

test("they can be routed after the host has pruned the transcript", async () => {
  const cwd = project();
  rmSync(await end(cwd));
  expect((await cli(["route", "last"], { cwd })).stdout).toContain(`${BOTH_ROUTED}; the transcript is gone`);
  expect(await notice(cwd)).toBeUndefined();
});

test("`last` works through the waiting sessions, newest first", async () => {
  const cwd = project();
  for (const sessionId of ["older", "newer"]) await end(cwd, WORK, { sessionId });
  await end(cwd, [user("hello"), say("Hello.")], { sessionId: "clean" });
  expect(await notice(cwd)).toContain("and 1 earlier session(s)");
  for (const sessionId of ["newer", "older"]) {
    await cli(["route", "last"], { cwd });
    expect(readRunRecords(sessionId).at(-1).routed).toHaveLength(2);
  }
});

test("six sessions that end at once all wait", async () => {
  const cwd = project();
  const ids = [..."abcdef"];
  const ends = ids.map((id) => ({ session_id: id, cwd, transcript_path: transcript(WORK, { cwd, sessionId: id }) }));
  await Promise.all(ends.map((input) => hook("session-end", input)));
  await vi.waitFor(() => expect(ids.flatMap(readRunRecords)).toHaveLength(6), { timeout: 120_000, interval: 200 });
  expect(endedSessions(cwd).filter(isWaiting)).toHaveLength(6);
});

test.each(["check", "route"])("killed at any step, `exit: %s` loses and repeats nothing", async (exit) => {
  userConfig(`exit: ${exit}\n`);
  const cwd = project();
  const transcriptPath = transcript(WORK, { cwd });
  const worker = [join(PLUGIN, "dist/worker-exit-audit.cjs"), cwd];
  for (let step = 1; ; step += 1) {
    for (const folder of [statePath(), join(cwd, "docs")]) rmSync(folder, { recursive: true, force: true });
    noteExit({ folder: cwd, sessionId: "session-1", transcript: transcriptPath });
    const { signal } = await runKilledAt(step, [...worker, "session-1", transcriptPath]);
    await run(process.execPath, worker);
    if (exit === "route") expect(itemsOf(cwd), `step ${step}`).toHaveLength(2);
    else {
      expect(readEnded("session-1").findings.failures, `step ${step}`).toHaveLength(2);
      expect(takeNotice(findProject(cwd)), `step ${step}`).toContain("2 unrouted failure(s)");
    }
    expect(unfinishedExits()).toEqual([]);
    if (!signal) return expect(step).toBeGreaterThan(8);
  }
});

test("a start takes up a check that was killed, and gives up one that always is", async () => {
  const cwd = project();
  noteExit({ folder: cwd, sessionId: "once", transcript: transcript(WORK, { cwd, sessionId: "once" }) });
  noteExit({ folder: cwd, sessionId: "always", transcript: transcript(WORK, { cwd }), retries: 2 });
  await notice(cwd);
  await vi.waitFor(() => expect(unfinishedExits()).toEqual([]), { timeout: 120_000, interval: 200 });
  expect(readEnded("once").findings.failures).toHaveLength(2);
  expect(readEnded("always").fault).toContain("stopped each time");
});

test("only work after an audit is announced", async () => {
  const cwd = project();
  await cli(["route", transcript(WORK, { cwd })]);
  await end(cwd);
  expect([await notice(cwd), readRunRecords("session-1").length]).toEqual([undefined, 1]);
  await end(cwd, [...WORK, user("now the title"), bash('git commit -m "Title"')]);
  expect(await notice(cwd)).toContain("1 unrouted failure(s) (commit-authorization)");
});

test("the user's config can route at exit, and a project's cannot", async () => {
  const cwd = project("exit: route\n");
  await end(cwd);
  expect(existsSync(join(cwd, "docs"))).toBe(false);
  userConfig("exit: route\n");
  const trusted = project();
  await end(trusted, WORK, { sessionId: "session-2" });
  expect(itemsOf(trusted)).toHaveLength(2);
  expect(await notice(trusted)).toContain(BOTH_ROUTED);
});

test.each([
  ["turned off", "exit: off\n", {}],
  ["headless", "", { entrypoint: "sdk-cli" }],
])("nothing is checked when it is %s", async (_why, config, options) => {
  const cwd = project(config);
  await end(cwd, WORK, options);
  expect([await notice(cwd), readRunRecords("session-1")]).toEqual([undefined, []]);
});

test("a config that stops the audit at exit is named at the next start", async () => {
  const cwd = project("exit: [\n");
  await end(cwd);
  expect(await notice(cwd)).toMatch(/not completed — .*config\.yml:\d.*\/session-audit last$/);
});

test.each([
  "session-start",
  "session-end",
  "pre-close",
  "audit-request",
  "audit-settle",
  "auditor-start",
  "auditor-stop",
])("%s fails open", async (name) => {
  expect(await hook(name, "not JSON")).toMatchObject({ code: 0, stdout: "", stderr: "" });
  expect(readText(logPath())).toContain(name);
  expect(await hook(name, { transcript_path: "gone.jsonl", source: "compact" })).toMatchObject({ code: 0, stdout: "" });
});
