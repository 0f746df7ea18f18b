import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { asked, exampleProject, FOLDER, idsOf, session, trail, writeRecords } from "./history.ts";

test.each([
  [["security critic rejections"], ["orders", "session-7f3e"]],
  [
    ["security", "critic", "rejections"],
    ["orders", "session-7f3e"],
  ],
  [["Show all security critic rejections"], ["orders", "session-7f3e"]],
  [["changes to src/auth/**"], ["session-7f3e", "storage", "earlier"]],
  [["changes to auth/middleware.ts"], ["session-7f3e"]],
  [["changes to src\\auth"], ["session-7f3e", "storage", "earlier"]],
  [["sessions from 2026-02-01 to 2026-02-03"], ["quota", "session-7f3e", "bucket", "storage"]],
  [["sessions with >4 iterations"], ["quota"]],
  [["security critic rejections in src/auth/** since 2026-02-01 with 3 iterations"], ["session-7f3e"]],
  [["domain critic vetoes without security critic vetoes"], ["tax"]],
  [["security critic approvals after 2026-02-03"], ["tax"]],
  [["--critic", "security", "--verdict", "veto", "--file", "src/auth/**"], ["session-7f3e"]],
  [
    ["--since", "2026-02-02", "--until", "2026-02-03", "--iterations", ">=4"],
    ["quota", "bucket"],
  ],
  [["--status", "vetoed"], ["orders"]],
  [["token storage"], ["storage"]],
  [["xss"], ["session-7f3e"]],
  [["kubernetes storage"], []],
])("search %j", async (words, ids) => {
  expect(idsOf(await asked(exampleProject(), "search", ...words))).toEqual(ids);
});

test("search says how it read the query, and cites each record", async () => {
  const { stdout } = await trail(exampleProject(), "search", "security critic rejections with >2 iterations about JWT");
  expect(stdout).toContain("Read as: the security critic vetoed; at least 3 iterations; the words JWT");
  expect(stdout).toContain(`${FOLDER}/session-7f3e.json`);
});

test("show gives every iteration, with all_critics spelled out", async () => {
  const cwd = exampleProject();
  const { stdout } = await trail(cwd, "show", "session-7f3e");
  for (const line of [
    "iteration 1: security veto - Unescaped input allows XSS",
    "iteration 3: domain approve",
    "approved after 3 iterations",
    "Cookies are httpOnly",
    "9800 tokens",
  ]) {
    expect(stdout).toContain(line);
  }
  expect(await trail(cwd, "show", "session-zzz")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("session-zzz"),
  });
});

test("why goes from words to the requirement, and says where there is no evidence", async () => {
  const cwd = exampleProject();
  const { sessions } = await asked(cwd, ..."why was token storage changed to httpOnly".split(" "));
  expect(sessions).toMatchObject([
    { session_id: "session-7f3e", goal: "sign in with JWT", link: expect.stringContaining("Cookies are httpOnly") },
  ]);
  expect((await trail(cwd, "why", "was the database moved to postgres")).stdout).toMatch(/^No evidence in 8 sessions/);
  expect(idsOf(await asked(cwd, "why", "was src/billing/tax.ts changed?"))).toEqual(["tax", "orders"]);
  expect(await asked(cwd, "why", "src/billing/tax.ts:1")).toMatchObject({
    sessions: [],
    line: { commit: { subject: "Start" } },
  });
  expect((await trail(cwd, "why", "src/billing/tax.ts:2")).stderr).toContain("has 1 line");
});

test("forward finds a file's importers, and not those of its namesake", async () => {
  const answer = await asked(exampleProject(), ..."what files depend on auth/middleware.ts".split(" "));
  expect(idsOf(answer)).toEqual(["session-7f3e"]);
  expect(answer.importers).toMatchObject([
    { file: "src/api/orders.ts", line: 2, depth: 1 },
    { file: "src/server.ts", line: 1, depth: 2 },
  ]);
});

test("forward from a session lists only what came later", async () => {
  expect(idsOf(await asked(exampleProject(), "what", "happened after orders?"))).toEqual(["tax"]);
  expect(idsOf(await asked(exampleProject(), "forward", "storage"))).toEqual(["bucket", "session-7f3e"]);
});

test("exposure follows shared files and imports forward in time, each with its link", async () => {
  const { sessions } = await asked(exampleProject(), "exposure", "analyze", "token storage decision");
  expect(sessions.map(({ session_id, depth, link }) => [session_id, depth, link])).toEqual([
    ["storage", 0, 'its scope says "keep token storage on the server"'],
    ["session-7f3e", 1, "changed src/auth/login.ts after storage did"],
    ["orders", 2, "changed src/api/orders.ts, which imports src/auth/middleware.ts, which session-7f3e changed"],
    ["tax", 3, "changed src/billing/tax.ts after orders did"],
  ]);
});

test("exposure follows a dependency that a record declares", async () => {
  const cwd = writeRecords(scratchFolder(), [
    session("a", "2026-01-01", "pick the queue", ["a.ts"]),
    { ...session("b", "2026-01-02", "write the guide", ["b.md"]), depends_on: ["a"] },
  ]);
  expect((await asked(cwd, "exposure", "analyze", "queue")).sessions[1]).toMatchObject({
    session_id: "b",
    rests_on: "a",
  });
});

test("free text is found in other scripts and in names from code", async () => {
  const cwd = writeRecords(scratchFolder(), [
    session("zh", "2026-01-01", "修复登录页面的错误", ["a.ts"]),
    session("code", "2026-01-02", "cached refreshToken lookups", ["b.ts"]),
  ]);
  expect(idsOf(await asked(cwd, "search", "登录"))).toEqual(["zh"]);
  expect(idsOf(await asked(cwd, "search", "caching refresh tokens"))).toEqual(["code"]);
});
