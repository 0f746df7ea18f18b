import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/run.ts";
import { scratchFolder, scratchRepository } from "../support/scratch.ts";
import { command, tool, transcript, transcriptText, user } from "../support/transcript.ts";
import { brief, inHome, LEDGER, use, validLines } from "./support.ts";

const WORK = [
  command("ship"),
  tool("Skill", { skill: "deploy" }),
  user("more"),
  tool("Agent", { subagent_type: "Plan" }),
];

function past(steps, cwd, sessionId = "s1") {
  transcript(steps, { cwd, sessionId, path: join(homedir(), ".claude/projects/any", `${sessionId}.jsonl`) });
}

const backfill = async (...args) => (await cli(["ledger", "backfill", "--json", ...args])).json();

test("counts by default, writes with --apply, and adds nothing the second time", async () => {
  const root = scratchRepository({ "src/a.ts": "" });
  past(WORK, join(root, "src"));
  past(WORK, "/home/dev/gone", "s2");
  inHome({ ".claude/projects/any/empty.jsonl": "" });
  const counts = { events: 3, skipped: 1, not_sessions: 1, transcripts: 3, errors: [] };
  expect(await backfill()).toMatchObject({ ...counts, applied: false });
  expect(existsSync(join(root, LEDGER))).toBe(false);
  expect(await backfill("--apply")).toMatchObject(counts);
  expect(await backfill("--apply")).toMatchObject({ events: 0, already_recorded: 3 });
  expect(brief(validLines(root))).toEqual(["command ship", "skill deploy", "agent Plan"]);
  expect(validLines(root)[0]).toMatchObject({ ts: "2026-03-01T09:00:00.000Z", session_id: "s1", source: "backfill" });
});

test("adds only what the hook missed, though the hook's times differ", async () => {
  const root = scratchFolder();
  past([command("ship"), command("ship"), tool("Skill", { skill: "deploy" })], root);
  use(root, "ship", { item_type: "command", session_id: "s1", ts: "2026-03-01T09:00:00.980Z" });
  use(root, "deploy", { session_id: "another" });
  expect(await backfill("--apply")).toMatchObject({ events: 2, already_recorded: 1 });
  expect(validLines(root)[2]).toMatchObject({ item_name: "ship", ts: "2026-03-01T09:00:00.000Z" });
  expect(await backfill("--apply")).toMatchObject({ events: 0 });
});

test("a fork's copy of a session counts once", async () => {
  const cwd = scratchFolder();
  past(WORK, cwd);
  const copy = transcriptText(WORK, { cwd, sessionId: "s1" }).replaceAll('"sessionId":"s1"', '"sessionId":"fork"');
  inHome({ ".claude/projects/any/fork.jsonl": copy });
  use(cwd, "ship", { item_type: "command", session_id: "s1" });
  expect(await backfill()).toMatchObject({ events: 2, already_recorded: 1 });
});

test("leaves a running call to the hook, and counts one that a session died in", async () => {
  const cwd = scratchFolder();
  const running = [user("go"), tool("Agent", { subagent_type: "Plan" }, { unfinished: true })];
  past(running, cwd, "dead");
  past(running, cwd, "live");
  await cli(["ledger", "backfill", "--apply"], { env: { CLAUDE_CODE_SESSION_ID: "live" } });
  expect(validLines(cwd).map((event) => event.session_id)).toEqual(["dead"]);
});

test("backfills that run at once write each event once", async () => {
  const root = scratchFolder();
  past(Array.from({ length: 100 }, () => WORK).flat(), root);
  await Promise.all([backfill("--apply"), backfill("--apply"), backfill("--apply")]);
  expect(validLines(root)).toHaveLength(300);
});

test("--project takes a name or a folder, and --transcripts another folder", async () => {
  const [one, other] = [scratchFolder(), scratchFolder()];
  past(WORK, one);
  past(WORK, other, "s2");
  for (const project of [one, basename(one)]) {
    expect((await backfill("--project", project)).projects).toMatchObject([{ root: one, events: 3 }]);
  }
  const folder = scratchFolder({ "s3.jsonl": transcriptText([command("ship")], { cwd: one }) });
  expect(await backfill("--transcripts", folder)).toMatchObject({ events: 1 });
  expect(await cli(["ledger", "backfill", "--transcripts", "gone"])).toMatchObject({ code: 2 });
});

test("a project that cannot be written is named, and the others are filled", async () => {
  const [blocked, open] = [scratchFolder({ ".claude": "" }), scratchFolder()];
  past(WORK, blocked);
  past(WORK, open, "s2");
  const ended = await cli(["ledger", "backfill", "--apply"]);
  expect(ended).toMatchObject({ code: 1, stderr: expect.stringContaining(`Cannot write ${blocked}`) });
  expect(validLines(open)).toHaveLength(3);
});
