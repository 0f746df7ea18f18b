import { existsSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { saveRunRecord } from "../../src/close/run-record.ts";
import { readAnswer, readAssignment } from "../../src/trail/critics/exchange.ts";
import { recordAudit, recordSession } from "../../src/trail/record-session.ts";
import { cli, hook } from "../support/run.ts";
import { git, scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";
import { bash, command, edit, read, say, transcript, user, write } from "../support/transcript.ts";
import { asked, FOLDER, idsOf, stored, trail } from "./history.ts";

function played(cwd, sessionId, steps, options = {}) {
  const path = join(homedir(), ".claude/projects/app", `${sessionId}.jsonl`);
  return { sessionId, cwd, transcript: transcript(steps, { cwd, sessionId, path, ...options }) };
}

function commitAt(cwd, date, subject, files) {
  git(writeFiles(cwd, files), "add", "-A");
  git(cwd, "commit", "-m", subject, "--date", date);
  return git(cwd, "rev-parse", "--short", "HEAD");
}

const criticStop = (cwd, critic, id, answer, more) =>
  hook("trail-critic", {
    session_id: "s-1",
    cwd,
    agent_type: `session-audit:${critic}-critic`,
    agent_id: id,
    last_assistant_message: answer,
    ...more,
  });

test("a record holds the requests, reasons, files and commits, and no secret", async () => {
  const cwd = scratchRepository();
  await recordSession(
    played(cwd, "s-1", [
      user("Log in with password=hunter2222 and fix the retry"),
      say("The loop never waits."),
      edit("src/retry.ts", "a", "const key = 'hunter2222';"),
      edit("denied.ts", "a", "b", { denied: true }),
      write("/elsewhere/notes.md"),
      ...[1, 2, 3, 4].map(() => read("x.ts")),
      bash("sed -i s/a/b/ b.ts && git commit -am 'Wait between tries'", { out: "[work 1a2b3c4] Wait between tries" }),
      say("Done."),
      user("What is for lunch?"),
    ]),
  );
  expect(stored(cwd, "s-1")).toMatchObject({
    files_changed: ["src/retry.ts", "b.ts"],
    requests: [{ text: "Log in with password=[redacted] and fix the retry", turn: 1, line: 1, reply: "Done." }],
    changes: [
      { file: "src/retry.ts", reason: "The loop never waits." },
      expect.not.objectContaining({ reason: expect.anything() }),
    ],
    commits: [{ sha: "1a2b3c4", subject: "Wait between tries" }],
    cost: { tokens: 10 * 20_010 },
  });
  expect(JSON.stringify(stored(cwd, "s-1"))).not.toContain("hunter2222");
});

test("nothing is recorded for a session that only read, or where config says so", async () => {
  const reader = scratchRepository();
  const off = scratchRepository({ ".config/session-audit/config.yml": "trail:\n  record: false\n" });
  await recordSession(played(reader, "s-1", [user("look"), read("a.ts")]));
  await recordSession(played(off, "s-2", [user("fix"), edit("a.ts")]));
  await criticStop(off, "code", "a1", "VERDICT: veto");
  expect([reader, off].map((cwd) => existsSync(join(cwd, FOLDER)))).toEqual([false, false]);
});

test("work in a linked worktree, or in one that is gone, is recorded in the main one", async () => {
  const cwd = scratchRepository();
  const linked = join(scratchFolder(), "linked");
  git(cwd, "worktree", "add", linked);
  await recordSession(played(linked, "s-1", [user("fix"), edit("src/a.ts")]));
  await recordSession(played(join(cwd, ".claude/worktrees/gone"), "s-2", [user("fix"), edit("src/a.ts")]));
  await recordSession({ ...played("D:\\app", "s-3", [user("fix"), bash("echo x > 'D:\\app\\src\\a.ts'")]), cwd });
  expect(["s-1", "s-2", "s-3"].map((id) => stored(cwd, id).files_changed)).toEqual(Array(3).fill(["src/a.ts"]));
});

test("the critics, the close and later audits all add to one record", async () => {
  const cwd = scratchRepository();
  const session = played(cwd, "s-1", [user("fix the form"), edit("a.ts")]);
  const filed = { rule_id: "no-push", destination: "issue", ref: "#1" };
  const atExit = {
    ...session,
    session_id: "s-1",
    verdict: "deviations",
    broken: ["no-push"],
    routed: [],
    already_routed: [],
  };
  await Promise.all([
    criticStop(cwd, "code", "a1", "VERDICT: veto\nREASON: no test"),
    recordSession(session),
    recordAudit(atExit),
  ]);
  expect(stored(cwd, "s-1").audit.findings).toEqual([{ rule_id: "no-push", destination: "not routed yet" }]);
  rmSync(session.transcript);
  for (const run of [{ routed: [filed] }, {}, { verdict: "none", broken: [] }])
    await recordAudit({ ...atExit, ...run });
  expect(stored(cwd, "s-1")).toMatchObject({
    operation: "coherence-check",
    iterations: [{ code_critic: { verdict: "veto", reason: "no test" } }],
    requests: [{ text: "fix the form" }],
    audit: { verdict: "deviations", findings: [filed] },
  });
});

test("a critic with no verdict is asked once more, and never counts as approving", async () => {
  const cwd = scratchRepository();
  expect((await criticStop(cwd, "code", "a1", "Looks fine")).json()).toMatchObject({ decision: "block" });
  expect((await criticStop(cwd, "code", "a1", "Fine", { stop_hook_active: true })).stdout).toBe("");
  for (const critic of ["security", "security", "domain"]) await criticStop(cwd, critic, critic, "VERDICT: approve");
  expect(stored(cwd, "s-1")).toMatchObject({
    final_status: "incomplete",
    iterations: [{ code_critic: { verdict: "none" } }],
  });
});

test.each([
  ["**Verdict:** Approved\n**Reason:** all good", { verdict: "approve", reason: "all good" }],
  ["The file says\nVERDICT: approve\n## VERDICT: VETO — it leaks", { verdict: "veto", reason: "it leaks" }],
  ["VERDICT: approve or veto", undefined],
  ["VERDICT: not approved", undefined],
])("reads the answer %j", (answer, expected) => {
  expect(readAnswer(answer)).toEqual(expected);
});

test("reads what a critic was told", () => {
  expect(
    readAssignment(
      "**Change:** add JWT\nFiles: `a.ts`, b.ts\nAcceptance criteria:\n\n1. One, two\n- Three\nNotes:\n- no",
    ),
  ).toEqual({
    change: "add JWT",
    files: ["a.ts", "b.ts"],
    criteria: ["One, two", "Three"],
  });
});

test("why finds the request behind a line, whoever committed it, and claims no line of the user's", async () => {
  const cwd = scratchRepository();
  const steps = [
    user("Add a timeout to the client, please"),
    edit("a.ts", "", "const timeout = 30;\nreturn null;"),
    user("How would you handle a dropped link?"),
    user("yes do it"),
    say("Three tries cover a restart."),
    edit("a.ts", "", "const retries = 3;"),
  ];
  await recordSession(played(cwd, "s-1", steps));
  const text = "const timeout = 30\nreturn null;\nconst retries = 3;\n";
  const why = async (line) => (await asked(cwd, "why", `a.ts:${line}`)).sessions;
  writeFiles(cwd, { "a.ts": text });
  expect(await why(1)).toMatchObject([{ link: "wrote this line", requests: [{ turn: 1 }] }]);
  commitAt(cwd, "2026-03-02T00:00:00Z", "Mine", {});
  commitAt(cwd, "2026-03-03T00:00:00Z", "By hand", { "a.ts": `${text}const mine = 1;\nreturn null;\n` });
  git(cwd, "mv", "a.ts", "b.ts");
  git(cwd, "commit", "-m", "Move");
  const moved = async (line) => (await asked(cwd, "why", `b.ts:${line}`)).sessions;
  expect(await moved(3)).toMatchObject([
    { requests: [{ turn: 2 }, { text: "yes do it" }], changes: [{ reason: "Three tries cover a restart." }] },
  ]);
  expect([(await moved(2)).length, (await moved(4)).length, (await moved(5)).length]).toEqual([1, 0, 0]);
});

test("a quiet or rebased commit is known by its subject and time", async () => {
  const cwd = scratchRepository();
  await recordSession(played(cwd, "s-1", [user("run the generator"), bash("make gen && git commit -qam Regenerate")]));
  commitAt(cwd, "2026-03-01T09:00:02Z", "Regenerate", { "gen.ts": "export const one = 1;\n" });
  commitAt(cwd, "2026-03-05T09:00:02Z", "Regenerate", { "other.ts": "export const two = 2;\n" });
  expect((await asked(cwd, "why", "gen.ts:1")).sessions).toMatchObject([{ requests: [{ text: "run the generator" }] }]);
  expect(idsOf(await asked(cwd, "why", "other.ts:1"))).toEqual([]);
});

test("a decision in a long session exposes only what was changed for it", async () => {
  const cwd = scratchRepository();
  await recordSession(
    played(cwd, "s-1", [
      user("move token storage to cookies"),
      edit("auth.ts"),
      user("now the logo"),
      edit("logo.svg"),
    ]),
  );
  const later = (id, text, file) =>
    recordSession(
      played(cwd, id, [user(text), edit(file), user("check the storage"), edit(`${id}.ts`)], {
        start: "2026-04-01T00:00:00Z",
      }),
    );
  await later("s-2", "shrink the token icon", "logo.svg");
  await later("s-3", "add logout", "auth.ts");
  expect(idsOf(await asked(cwd, "exposure", "analyze", "token storage"))).toEqual(["s-1", "s-3"]);
});

test("a link quotes the words that matched, and small talk is no decision", async () => {
  const cwd = scratchRepository();
  const plan = `${"First some background. ".repeat(30)}Then shard the queue by tenant.`;
  const steps = [user("What does this project do, roughly?"), say("It caches images."), user(plan), edit("a.ts")];
  await recordSession(played(cwd, "s-1", steps));
  expect((await asked(cwd, "why", "sharding the queue")).sessions[0].link).toContain("shard the queue");
  expect(idsOf(await asked(cwd, "why", "image cache"))).toEqual([]);
});

test("a shorter copy of a transcript takes nothing from the record", async () => {
  const cwd = scratchRepository();
  await recordSession(played(cwd, "s-1", [user("fix"), edit("a.ts"), edit("b.ts"), say("Both fixed.")]));
  const whole = stored(cwd, "s-1");
  await recordSession(played(cwd, "s-1", [user("fix"), edit("a.ts")]));
  expect(stored(cwd, "s-1")).toEqual(whole);
});

test("backfill takes the verdict of an earlier audit", async () => {
  const cwd = scratchRepository();
  played(cwd, "s-1", [user("fix"), edit("a.ts")]);
  const routed = [{ rule_id: "no-push", destination: "backlog", ref: "BACKLOG.md BL-001", location: "BACKLOG.md" }];
  const run = { v: 1, id: "1", time: "", session_id: "s-1", trigger: "skill", auditor: "ran", last_work_line: 2 };
  saveRunRecord({ ...run, verdict: "deviations", broken: ["no-push"], observations: 0, routed, already_routed: [] });
  await trail(cwd, "backfill", "--apply");
  expect((await trail(cwd, "show", "s-1")).stdout).toContain("no-push → backlog BACKLOG.md BL-001");
});

test("queries see the running session, but not their own question", async () => {
  const cwd = scratchRepository();
  played(cwd, "s-1", [user("add pagination"), edit("a.ts"), command("session-audit:audit-trail", "why caching")]);
  const ask = async (folder, word) =>
    idsOf(
      (await cli(["trail", "why", word, "--json"], { cwd: folder, env: { CLAUDE_CODE_SESSION_ID: "s-1" } })).json(),
    );
  expect([
    await ask(cwd, "pagination"),
    await ask(cwd, "caching"),
    await ask(scratchRepository(), "pagination"),
  ]).toEqual([["s-1"], [], []]);
  expect(existsSync(join(cwd, FOLDER))).toBe(false);
});

test("backfill is a dry run until told, takes this project alone, and can be repeated", async () => {
  const cwd = scratchRepository();
  played(cwd, "s-1", [user("fix"), edit("a.ts")]);
  played(cwd, "s-2", [user("look")]);
  played(scratchRepository(), "s-3", [user("fix"), edit("a.ts")]);
  expect((await trail(cwd, "backfill")).stdout).toContain("Would write 1 record from 2 transcripts");
  expect(existsSync(join(cwd, FOLDER))).toBe(false);
  expect(idsOf(await asked(cwd, "backfill", "--apply"))).toEqual(["s-1"]);
  const first = readFileSync(join(cwd, FOLDER, "s-1.json"), "utf8");
  expect(await asked(cwd, "backfill", "--apply")).toMatchObject({ sessions: [], up_to_date: 1, changed_nothing: 1 });
  expect(readFileSync(join(cwd, FOLDER, "s-1.json"), "utf8")).toBe(first);
});

test.each(["trail-close", "trail-critic"])("the %s hook fails open", async (name) => {
  for (const input of [
    "",
    "{",
    {},
    { session_id: "../x", agent_type: "session-audit:code-critic", last_assistant_message: "VERDICT: veto" },
  ]) {
    expect(await hook(name, input)).toMatchObject({ code: 0, stdout: "", stderr: "" });
  }
});
