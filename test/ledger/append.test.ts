import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { append } from "../../src/ledger/append.ts";
import { readEvents } from "../../src/ledger/read.ts";
import { cli, PLUGIN, run } from "../support/run.ts";
import { git, scratchFolder, scratchRepository } from "../support/scratch.ts";
import { brief, fitsSchema, inHome, LEDGER, use, validLines } from "./support.ts";

const SAMPLE = readFileSync("schemas/fixtures/session-ledger.sample.jsonl", "utf8");
const sampleEvents = SAMPLE.trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const bareHost = hostname().split(".")[0];

test("the sample fits the schema", () => {
  expect(sampleEvents.map(fitsSchema)).toEqual([true, true, true, true, true]);
});

test.each([
  [{ v: 2 }, "`v` must be 1"],
  [{ ts: "yesterday" }, "`ts` must be an ISO 8601 datetime"],
  [{ item_type: "tool" }, "`item_type` must be skill or agent or command or task"],
  [{ item_name: "" }, "`item_name` must not be empty"],
  [{ session_id: undefined }, "`session_id` must be of type string"],
  [{ extra: 1 }, "it has the unknown key extra"],
])("the schema and `ledger validate` both reject %o", async (change, message) => {
  const line = JSON.stringify({ ...sampleEvents[0], ...change });
  expect(fitsSchema(JSON.parse(line))).toBe(false);
  const ended = await cli(["ledger", "validate", "--json"], {
    cwd: scratchFolder({ [LEDGER]: `${SAMPLE}\n${line}\n` }),
  });
  expect(ended.code).toBe(1);
  expect(ended.json()).toMatchObject({ valid: 5, invalid: 1, errors: [{ line: 7, message }] });
});

test("`ledger validate` passes the sample and names a missing file", async () => {
  const cwd = scratchFolder({ "copy.jsonl": SAMPLE });
  expect(await cli(["ledger", "validate", "copy.jsonl"], { cwd })).toMatchObject({
    code: 0,
    stdout: "5 valid lines, 0 invalid.\n",
  });
  expect(await cli(["ledger", "validate", "gone.jsonl"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no such file"),
  });
});

test("fills the envelope, at the main worktree's root, out of git's sight", () => {
  const root = scratchRepository({ "src/a.ts": "" });
  const linked = join(scratchFolder(), "linked");
  git(root, "worktree", "add", linked);
  const event = use(join(root, "src"), "deploy");
  use(join(linked, "src"), "review");
  expect(event).toEqual({
    v: 1,
    ts: expect.stringMatching(/Z$/),
    project: basename(root),
    machine: bareHost,
    harness: "claude-code",
    event_type: "invocation",
    item_type: "skill",
    item_name: "deploy",
    session_id: "",
    source: "hook",
  });
  expect(brief(validLines(root))).toEqual(["skill deploy", "skill review"]);
  expect(git(root, "status", "--porcelain") + git(linked, "status", "--porcelain")).toBe("");
});

test.each([
  [JSON.stringify({ machines: { desk: ["elsewhere"], laptop: [`${bareHost.toUpperCase()}.local`] } }), "laptop"],
  [JSON.stringify({ machines: { desk: ["elsewhere"] } }), bareHost],
  ["{ broken", bareHost],
])("machines.json %s gives the machine %s", (text, machine) => {
  inHome({ ".claude/machines.json": text });
  expect(use(scratchFolder(), "deploy").machine).toBe(machine);
});

test("returns null, and writes nothing, for whatever cannot be an event", () => {
  const root = scratchFolder();
  const loop = {};
  loop.self = loop;
  const wrong = [undefined, {}, { item_type: "tool", item_name: "x" }, { item_type: "skill", item_name: " " }];
  expect(wrong.map((fields) => append(root, fields))).toEqual([null, null, null, null]);
  expect([use(root, "x", { detail: loop }), use(undefined, "x"), use(join(root, "gone"), "x")]).toEqual([
    null,
    null,
    null,
  ]);
  expect([existsSync(join(root, LEDGER)), existsSync(join(root, "gone"))]).toEqual([false, false]);
});

test("does not write through a link", () => {
  const root = scratchFolder({ "notes.txt": "mine\n", ".claude/keep": "" });
  symlinkSync(join(root, "notes.txt"), join(root, LEDGER));
  expect(use(root, "deploy")).toBeNull();
  expect(readFileSync(join(root, "notes.txt"), "utf8")).toBe("mine\n");
});

test.each([
  ["a torn last line", `${SAMPLE}{"v":1,"ts":"20`],
  ["no last line feed", SAMPLE.trimEnd()],
  ["CRLF and a byte order mark", `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${SAMPLE}`, "utf16le")],
  ["big-endian UTF-16 and no last line feed", Buffer.from(`\ufeff${SAMPLE.trimEnd()}`, "utf16le").swap16()],
])("a ledger with %s keeps its events and takes the next", (_, content) => {
  const root = scratchFolder({ [LEDGER]: content });
  use(root, "naïve");
  expect(brief(readEvents(root))).toEqual([...brief(sampleEvents), "skill naïve"]);
});

test("32 processes that append 200 events each leave 6,400 valid lines", async () => {
  const root = scratchRepository();
  const script = `const { append } = require(process.argv[1]);
    for (let n = 0; n < 200; n++) append(".", { item_type: "skill", item_name: process.argv[2] + "-" + n, detail: { pad: "x".repeat(n * 40) } });`;
  const writers = Array.from({ length: 32 }, (_, index) =>
    run(process.execPath, ["-e", script, join(PLUGIN, "dist/library.cjs"), `writer${index}`], { cwd: root }),
  );
  await Promise.all(writers);
  const events = validLines(root);
  expect([events.length, new Set(brief(events)).size]).toEqual([6400, 6400]);
});
