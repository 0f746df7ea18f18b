import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { Ajv } from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openRun } from "../../src/trace/run.ts";
import { scanRun } from "../../src/trace/scan.ts";
import { jsonLines } from "../support/events.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import { answer, bash, denial, end, init, use } from "../support/stream.ts";

const ONE_FAILURE = jsonLines([init, ...bash("t", "make", "Exit code 2\nmake: error", true), end()]);
const manifest = (attempts) => JSON.stringify({ v: 1, attempts });
const scan = (...paths) => scanRun(openRun(paths), () => {});
const scanRecords = (...records) => scan(join(scratchFolder({ log: jsonLines([init, ...records, end()]) }), "log"));

/** 602 calls over 18 attempts: 20 refused, one failed edit, 83 results flagged false and 498 with no flag. */
function largeRun() {
  const attempts = Array.from({ length: 18 }, () => ({ records: [init], denied: [] }));
  for (let number = 0; number < 602; number += 1) {
    const { records, denied } = attempts[number % 18];
    const id = `t${number}`;
    if (number < 20) {
      const command = `cd part${number} && git status`;
      const why =
        number < 12 ? `The command ${command} changes its folder first` : `Cannot check the variable '$V${number}'`;
      records.push(use(id, "Bash", { command }), denial(id), answer(id, why, true));
      denied.push(id);
    } else if (number === 20)
      records.push(
        use(id, "Edit", { file_path: "a" }),
        answer(id, "<tool_use_error>String to replace not found</tool_use_error>", true),
      );
    else records.push(...bash(id, "ls", "a", number < 104 ? false : undefined));
  }
  const files = attempts.map(({ records, denied }, index) => [
    `launches/a${index}/stdout.log`,
    jsonLines([...records, end(denied)]),
  ]);
  const entries = files.map(([trace], index) => ({
    id: `a${index}`,
    status: ["failed", "superseded", "completed"][index % 3],
    trace,
  }));
  return scratchFolder({ ...Object.fromEntries(files), "manifest.json": manifest(entries) });
}

test("a large run: every attempt is scanned, each denial counts once, and the scan is saved", async () => {
  const run = largeRun();
  const { code, json } = await cli(["trace", "scan", run, "--json"]);
  expect(code).toBe(0);
  expect(json()).toMatchObject({
    attempt_count: 18,
    unscanned_attempt_count: 0,
    tool_call_count: 602,
    failure_count: 21,
    permission_denied_count: 20,
    issue_count: 0,
    coverage: "complete",
  });
  expect(json().causes.map(({ count, kind }) => `${count} ${kind}`)).toEqual(["12 denied", "8 denied", "1 invalid"]);
  expect(JSON.parse(readFileSync(join(run, "trace-scan.json"), "utf8"))).toEqual(json());
  expect((await cli(["trace", "scan", run])).stdout).toContain(
    "21 of 602 tool calls failed (20 denied) in 18 attempts",
  );
});

test("what leaves the run folder, is missing or is unreadable is named and not scanned", async () => {
  const outside = join(scratchFolder({ log: ONE_FAILURE }), "log");
  const run = scratchFolder({ good: ONE_FAILURE, empty: "", prose: "All done\n", "sub/good": ONE_FAILURE });
  symlinkSync(outside, join(run, "link"));
  symlinkSync(join(outside, ".."), join(run, "folder-link"));
  const traces = [
    relative(run, outside),
    outside,
    "link",
    "folder-link/log",
    "gone",
    "sub",
    "empty",
    "prose",
    undefined,
    "sub\\good",
    "sub/../good",
  ];
  writeFiles(run, {
    "manifest.json": manifest(traces.map((trace, id) => ({ id, trace, protocol: "claude-stream-json" }))),
  });
  const report = scan(run);
  expect(report).toMatchObject({
    attempt_count: 11,
    unscanned_attempt_count: 9,
    failure_count: 2,
    coverage: "partial",
  });
  const reasons = [
    ...Array(4).fill("leads outside the run folder"),
    "is missing",
    "not a file",
    "no JSON records",
    "no JSON records",
    "no valid `trace`",
  ];
  expect(report.attempts.slice(0, 9).map(({ reason }) => reason)).toEqual(
    reasons.map((reason) => expect.stringContaining(reason)),
  );
  expect((await cli(["trace", "scan", run])).stdout).toContain(
    "At least 2 of 2 tool calls failed in 2 of 11 attempts; 9 not scanned",
  );
});

test("with nothing scanned, failures are unknown and not 0", async () => {
  const run = scratchFolder({ "manifest.json": manifest([{ id: "a1", trace: "gone" }]) });
  expect(scan(run)).toMatchObject({ failure_count: null, coverage: "none" });
  expect(await cli(["trace", "scan", run])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Failures are unknown"),
  });
});

test("a runner's call log is read, and its workers' environment is never printed", async () => {
  const launch = (launch_id, launch_dir) => ({ launch_id, launch_dir, status: "failed", env: { NAME: "hush-hush" } });
  const run = scratchFolder({ "calls/launches/x/stdout.log": ONE_FAILURE, "other/stdout.log": ONE_FAILURE });
  const inside = ["calls/launches/x", "launches/x", "x", join(run, "calls/launches/x")].map((dir, index) =>
    launch(`l${index}`, dir),
  );
  const calls = { plan: { h1: { attempts: inside }, h2: { attempts: [launch("out", "./other"), launch("none")] } } };
  writeFiles(run, { "calls/run.json": JSON.stringify({ calls, env: { NAME: "hush-hush" } }) });
  const { stdout, json } = await cli(["trace", "scan", run, "--json"]);
  expect(json()).toMatchObject({ attempt_count: 6, unscanned_attempt_count: 2, failure_count: 4 });
  expect(stdout).not.toContain("hush");
});

test("the content decides the format, and a run can fail with no failed call", () => {
  const run = scratchFolder({
    log: readFileSync("test/session/pi/fixtures/json-error.jsonl"),
    "manifest.json": manifest([{ id: "a1", trace: "log", protocol: "claude-stream-json" }]),
  });
  expect(scan(run)).toMatchObject({
    failure_count: 0,
    failed_run_count: 1,
    attempts: [
      {
        protocol: "pi-json",
        outcome: "failed",
        run_errors: [{ fatal: true }],
        issues: [{ kind: "protocol-mismatch" }],
      },
    ],
  });
});

test("a sub-agent's failure is attributed, and loose ends are named", () => {
  const inside = { parent_tool_use_id: "parent" };
  const [attempt] = scanRecords(
    use("s", "Read", { file_path: "a" }, inside),
    answer("s", "No", true, inside),
    answer("lost", ""),
    use("open", "Bash", {}),
  ).attempts;
  expect(attempt.failures).toMatchObject([{ agent: "parent", call_line: 2, line: 3, input: "a" }]);
  expect(attempt.issues.map(({ kind }) => kind)).toEqual(["orphan-result", "unfinished-call"]);
});

test.each([
  ["npm test", "Exit code 1", "cd app && timeout 60 npm test --silent", true],
  ["npm test", "Exit code 1", "npm run lint", false],
  ["npm test", "Exit code 1", "npm test | tail", false],
  ["npm test", "Exit code 1", "npm test || true", false],
  ["npm test && git push", "Exit code 1", "npm test", false],
  ["cd app && git log | head", "Permission to use Bash was denied", "git -C app log | head", true],
])("%s (%s), then %s: recovered is %s", (first, error, second, recovered) => {
  expect(scanRecords(...bash("a", first, error, true), ...bash("b", second)).attempts[0].failures).toMatchObject([
    { recovered },
  ]);
});

test("failures that differ only in a path are one cause", () => {
  const missing = (id, path) => bash(id, `cat ${path}`, `Exit code 1\ncat: ${path}: No such file or directory`, true);
  const { causes } = scanRecords(
    ...missing("a", "src/a.ts"),
    ...missing("b", "b.md"),
    ...bash("c", "grep x y", "Exit code 1", true),
  );
  expect(causes.map(({ count, cause }) => `${count} ${cause}`)).toEqual([
    "2 cat: …: No such file or directory",
    "1 grep exited with 1",
  ]);
});

test("secrets and control characters stay out of the report", () => {
  const token = `ghp_${"aB3d".repeat(9)}`;
  const report = JSON.stringify(
    scanRecords(
      ...bash("a", `login ${token}`, `Exit code 1\n\x1b[2Jerror: bad ${token}`, true),
      ...bash("b", `login ${token}`, "Exit code 1", true),
    ),
  );
  expect(report).not.toMatch(/aB3daB3d|u001b/);
});

test.each([
  [{}, "holds neither manifest.json"],
  [{ "manifest.json": "{" }, "not one valid JSON object"],
  [{ "manifest.json": '{"attempts":[],}' }, "property name in JSON at position 15"],
  [{ "manifest.json": '// private\n{"attempts":[]}' }, "object (Unexpected token '/')"],
  [{ "manifest.json": '{"v":2,"attempts":[]}' }, "not of version 1"],
  [{ "manifest.json": '{"v":1}' }, "no list of `attempts`"],
])("the folder %j is refused", async (files, cause) => {
  expect(await cli(["trace", "scan", scratchFolder(files)])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});

test("a scan that cannot be saved is still printed", async () => {
  const run = scratchFolder({ log: ONE_FAILURE, "manifest.json": manifest([{ id: "a1", trace: "log" }]) });
  mkdirSync(join(run, "trace-scan.json"));
  const { code, stdout, stderr } = await cli(["trace", "scan", run]);
  expect([code, stdout, stderr]).toEqual([
    0,
    expect.stringContaining("1 of 1"),
    expect.stringContaining("was not saved"),
  ]);
});

test("the published schema takes a manifest and refuses an attempt without a trace", () => {
  const validate = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync(".build/schemas/manifest.schema.json", "utf8")),
  );
  expect([{ id: "a1", trace: "log" }, { id: "a1" }].map((attempt) => validate({ v: 1, attempts: [attempt] }))).toEqual([
    true,
    false,
  ]);
});

test.each([
  "codex/fixtures/exec",
  "codex/fixtures/rollout",
  "codex/fixtures/rollout-script",
  "pi/fixtures/json",
  "pi/fixtures/session",
  "stream",
])("%s is still scanned with any fields replaced", (name) => {
  const text = name === "stream" ? ONE_FAILURE : readFileSync(resolve(`test/session/${name}.jsonl`), "utf8");
  const folder = scratchFolder();
  fc.assert(
    fc.property(fc.integer({ min: 7, max: 40 }), fc.jsonValue({ maxDepth: 2 }), (every, junk) => {
      let seen = 0;
      const spoil = (key, value) => (key && key !== "type" && ++seen % every === 0 ? junk : value);
      writeFiles(folder, {
        log: jsonLines(
          text
            .trim()
            .split("\n")
            .map((line) => JSON.parse(line, spoil)),
        ),
      });
      expect(scan(join(folder, "log")).attempts[0].reason).toBeUndefined();
    }),
    { seed: 6, numRuns: 60 },
  );
});
