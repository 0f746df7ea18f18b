import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { cli } from "../support/run.ts";
import { git, scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";
import { asked, EXAMPLE, exampleProject, FOLDER, idsOf, session, stored, trail, writeRecords } from "./history.ts";

const verdict = (cwd, id, critic, word) => trail(cwd, "record", "--session", id, "--critic", critic, "--verdict", word);

test("the published schema takes the documented example, and refuses a record with no time", () => {
  const isValid = new Ajv().compile(JSON.parse(readFileSync(".build/schemas/trail-record.schema.json", "utf8")));
  expect(isValid(JSON.parse(EXAMPLE))).toBe(true);
  expect(isValid({ session_id: "a" })).toBe(false);
});

test.each([
  ['{"session_id": "bad", "time', "is not JSON"],
  ["", "it is empty"],
  ['{"session_id": "bad", "timestamp": "03/02/2026"}', "`timestamp`"],
  ['{"session_id": "bad", "timestamp": "2026-02-03", "iterations": 3}', "`iterations`"],
  [EXAMPLE, "same session_id"],
])("a bad record is named each time, and hides no other: %#", async (text, cause) => {
  const cwd = writeFiles(exampleProject(), { [`${FOLDER}/bad.json`]: text });
  for (const _ of ["built", "cached"]) {
    const result = await trail(cwd, "search", "--json");
    expect(result.stderr).toContain("bad.json");
    expect(result.stderr).toContain(cause);
    expect(result.json().sessions).toHaveLength(8);
  }
});

test("a record is read as Windows saves it", async () => {
  const text = `\ufeff${EXAMPLE.replaceAll("\n", "\r\n").replaceAll("src/auth/", "src\\\\auth\\\\").replaceAll("veto", "VETO")}`;
  const cwd = writeFiles(scratchFolder(), { [`${FOLDER}/session-7f3e.JSON`]: Buffer.from(text, "utf16le") });
  expect(idsOf(await asked(cwd, "search", "security critic rejections src/auth/**"))).toEqual(["session-7f3e"]);
});

test("a record is read as a script writes it", async () => {
  const iterations = [{ iteration: "5", security_critic: { verdict: "Rejected.", reason: null } }];
  const cwd = writeRecords(scratchFolder(), [
    { session_id: "a", timestamp: "2026-02-03 14:30", user: null, iterations },
  ]);
  expect(idsOf(await asked(cwd, "search", "security critic rejections on 2026-02-03 with >4 iterations"))).toEqual([
    "a",
  ]);
});

test("the index is rebuilt when it is missing, corrupt or stale", async () => {
  const cwd = writeRecords(scratchFolder(), [session("a", "2026-01-01", "apples", ["a.ts"])]);
  const index = join(cwd, FOLDER, "index.json");
  const found = async (word) => idsOf(await asked(cwd, "search", word));
  expect(await found("apples")).toEqual(["a"]);
  const whole = readFileSync(index, "utf8");
  for (const broken of [whole.slice(0, 50), "[]", '{"sessions":[]}', whole.replace(" appl ", " pear tree ")]) {
    writeFileSync(index, broken);
    expect(await found("apples")).toEqual(["a"]);
    expect(readFileSync(index, "utf8")).toBe(whole);
  }
  writeRecords(cwd, [session("a", "2026-01-01", "lemons", ["a.ts"]), session("b", "2026-01-02", "apples", ["b.ts"])]);
  expect(await found("apples")).toEqual(["b"]);
  rmSync(join(cwd, FOLDER, "b.json"));
  expect(await found("apples")).toEqual([]);
});

test("a large trail notices a record that is added or removed", async () => {
  const cwd = writeRecords(
    scratchFolder(),
    Array.from({ length: 2100 }, (_, n) => session(`s${n}`, "2026-01-01", "x", [])),
  );
  const total = async () => (await asked(cwd, "search", "--limit", "1")).total;
  await total();
  await sleep(100);
  expect([await total(), await total()]).toEqual([2100, 2100]);
  await verdict(cwd, "new", "code", "veto");
  expect(await total()).toBe(2101);
  rmSync(join(cwd, FOLDER, "s1.json"));
  expect(await total()).toBe(2100);
});

test.each(["../outside", "a/b", "a\\b", "..", "index", "INDEX"])("%s cannot be a session id", async (id) => {
  const cwd = scratchFolder({ ".claude/outside.json": EXAMPLE });
  const input = JSON.stringify({ session_id: id });
  for (const result of [await verdict(cwd, id, "code", "veto"), await cli(["trail", "record"], { cwd, input })]) {
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("cannot be a session id") });
  }
  expect(await trail(cwd, "show", id)).toMatchObject({ code: 2, stdout: "" });
  expect(readdirSync(join(cwd, ".claude"))).toEqual(["outside.json"]);
});

test("nothing is written through a linked folder", async () => {
  const [cwd, elsewhere] = [scratchFolder(), scratchFolder()];
  mkdirSync(join(cwd, ".claude"));
  symlinkSync(elsewhere, join(cwd, FOLDER));
  expect((await verdict(cwd, "a", "code", "veto")).stderr).toContain("is a link");
  expect((await trail(cwd, "search")).code).toBe(0);
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("verdicts that arrive at once all land, and stay out of git", async () => {
  const cwd = scratchRepository();
  await Promise.all(
    ["code", "security", "domain", "speed"].map((critic) =>
      verdict(cwd, "ci", critic, critic === "speed" ? "veto" : "approve"),
    ),
  );
  expect(stored(cwd, "ci")).toMatchObject({
    final_status: "vetoed",
    iterations: [{ code_critic: {}, security_critic: {}, domain_critic: {}, speed_critic: {} }],
  });
  await verdict(cwd, "ci", "speed", "approve");
  expect(stored(cwd, "ci")).toMatchObject({
    final_status: "approved",
    iterations: [{ iteration: 1 }, { iteration: 2 }],
  });
  expect(git(cwd, "status", "--porcelain")).toBe("");
});

test("another tool's record is merged and redacted, and keeps its own fields", async () => {
  const cwd = scratchFolder({ "example.json": EXAMPLE });
  for (const _ of [1, 2]) await trail(cwd, "record", "example.json");
  expect(stored(cwd, "session-7f3e")).toEqual({ v: 1, ...JSON.parse(EXAMPLE) });
  const more = {
    session_id: "session-7f3e",
    ticket: "password=hunter2222",
    iterations: [{ iteration: 4, code_critic: "veto" }],
  };
  await cli(["trail", "record"], { cwd, input: JSON.stringify(more) });
  expect(stored(cwd, "session-7f3e")).toMatchObject({
    ticket: "password=[redacted]",
    user: "dev",
    final_status: "vetoed",
    iterations: { length: 4 },
  });
});

test("a corrupt record is set aside, and a newer version's is left alone", async () => {
  const cwd = scratchFolder({ [`${FOLDER}/a.json`]: "{oops", [`${FOLDER}/b.json`]: '{"v":2}' });
  await verdict(cwd, "a", "code", "veto");
  const kept = readdirSync(join(cwd, FOLDER)).find((name) => name.includes(".damaged-"));
  expect(readFileSync(join(cwd, FOLDER, kept), "utf8")).toBe("{oops");
  expect((await verdict(cwd, "b", "code", "veto")).stderr).toContain("newer session-audit");
  expect(stored(cwd, "b")).toEqual({ v: 2 });
});

test("a block in a commit message answers in a fresh clone", async () => {
  const origin = exampleProject();
  git(origin, "rm", "-r", "--cached", ".claude");
  git(origin, "commit", "-m", "Mention the Code Coherence (tool) in passing");
  const { stdout: message } = await trail(
    origin,
    "message",
    "session-7f3e",
    "--subject",
    "feat(auth): sign in with JWT tokens",
  );
  expect(message).toBe(`feat(auth): sign in with JWT tokens

Verified by Code Coherence (session-7f3e)
- 3 iterations required
- Security critic caught Unescaped input allows XSS
- Domain critic caught Sign-ins leave no record

Critics: code✓ security✓ domain✓
Files: src/auth/login.ts src/auth/middleware.ts
`);
  await trail(origin, "search");
  writeFiles(origin, { "src/auth/login.ts": "export const login = jwt;\n" });
  git(origin, "commit", "-am", message);
  const clone = scratchFolder();
  git(clone, "clone", origin, ".");
  for (const cwd of [origin, clone]) {
    expect(idsOf(await asked(cwd, "search", "security critic rejections 3 iterations src/auth/** JWT"))).toEqual([
      "session-7f3e",
    ]);
    expect(idsOf(await asked(cwd, "why", "src/auth/login.ts:1"))).toEqual(["session-7f3e"]);
  }
  expect(idsOf(await asked(clone, "search", "code critic rejections"))).toEqual([]);
  expect((await asked(clone, "search")).sessions).toMatchObject([
    { source: `commit ${git(clone, "rev-parse", "--short=7", "HEAD")}` },
  ]);
  expect(existsSync(join(clone, ".claude"))).toBe(false);
});

test("a review of earlier work lists the files that were reviewed", async () => {
  const review = { ...session("a", "2026-01-01", "", []), scope: { files: ["my docs/a.md", "b.ts"] } };
  expect((await trail(writeRecords(scratchFolder(), [review]), "message")).stdout).toContain(
    'Files: "my docs/a.md" b.ts',
  );
});

test("a change under veto is not called verified", async () => {
  expect((await trail(exampleProject(), "message", "orders")).stdout).toMatch(
    /Reviewed by Code Coherence \(orders\)\n- 1 iteration run, not approved[\s\S]*security✗/,
  );
});
