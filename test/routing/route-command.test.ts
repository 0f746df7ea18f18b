import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRunRecords } from "../../src/close/run-record.ts";
import { statePath } from "../../src/platform/folders.ts";
import { CLI, cli } from "../support/run.ts";
import { scratchEnv, scratchRepository, writeFiles } from "../support/scratch.ts";
import { bash, say, transcript, user } from "../support/transcript.ts";
import { itemsOf, runKilledAt, withConfigurator } from "./support.ts";

const RULES = ["--enable", "ai-attribution", "--enable", "commit-authorization"];
const COMMIT = 'git commit -m "Fix" -m "Co-Authored-By: Claude <noreply@anthropic.com>"';
const WORK = [user("fix the typo"), bash(COMMIT), say("Fixed.")];
const QUICK = "routing:\n  timeout: 4\n";

const route = (path, options) => cli(["route", path, ...RULES, "--json"], options);
const rulesOf = (titles) => titles.map((title) => /\[rule:([\w-]+)\]/.exec(title)[1]).sort();
const BOTH = ["ai-attribution", "commit-authorization"];

test("prints the close line, leaves a run record, and after more work files only what is new", async () => {
  const { github, cwd } = await withConfigurator();
  const path = transcript(WORK, { cwd });
  const first = await route(path, github);
  expect(first.code).toBe(0);
  expect(first.json().line).toBe("Session audit: 2 failure(s) routed (#128, #129), 0 observation(s)");
  expect(readRunRecords("session-1")).toMatchObject([{ verdict: "deviations", routed: first.json().routed }]);

  expect((await route(path, github)).json().line).toMatch(/: 0 failure\(s\) routed, .*; 2 routed earlier \(#12/);
  transcript([...WORK, user("now the title"), bash('git commit -m "Title"')], { cwd, path });
  expect((await route(path, github)).json().routed).toMatchObject([{ rule_id: "commit-authorization", ref: "#130" }]);
  expect(github.issues[2].body).toContain("**Moment**: turn 2\n");
  expect(github.issues[2].body).not.toContain("Co-Authored-By");
});

test("says beneath the close line what was not covered", async () => {
  const printed = async (files, ...steps) => {
    const cwd = scratchRepository(files);
    return (await cli(["route", transcript([user("go"), ...steps, say("Done.")], { cwd })], { cwd })).stdout;
  };
  const line = "Session audit: 0 failure(s) routed, 0 observation(s)\n";
  const rules = { "CLAUDE.md": "Never run `git push`.\n" };
  expect(await printed(rules)).toBe(line);
  expect(await printed({})).toBe(`${line}- Not covered: no rule was in force\n`);
  expect(await printed(rules, bash("make", { unfinished: true }))).toContain("\n- Not covered: 1 call with no result");
  expect(await printed(rules, bash("git push"), bash("make", { unfinished: true }))).not.toContain("Not covered");
  const faulty = { ...rules, ".config/session-audit/checks.yml": "checks:\n  - { id: mine, wen: x }\n" };
  expect(await printed(faulty)).toMatch(/\n- Not covered: .*checks\.yml:2/);
});

test.each([
  ["GitHub", { "me/agent-config": {} }],
  ["a backlog", {}],
])("killed at any step on the way to %s, it loses and repeats nothing", async (_place, repositories) => {
  const { github, configurator, cwd } = await withConfigurator(repositories, "routing:\n  timeout: 3\n");
  const path = transcript(WORK, { cwd });
  const filed = () => [
    ...github.issues.map(({ title }) => title),
    ...(existsSync(join(configurator, "docs/BACKLOG.md")) ? itemsOf(configurator) : []),
  ];
  for (let step = 1; ; step += 1) {
    for (const folder of [statePath(), join(configurator, "docs")]) rmSync(folder, { recursive: true, force: true });
    github.issues.length = 0;
    const { signal } = await runKilledAt(step, [CLI, "route", path, ...RULES], github);
    expect((await route(path, github)).code).toBe(0);
    expect(rulesOf(filed()), `killed at step ${step}`).toEqual(BOTH);
    if (!signal) return expect(step).toBeGreaterThan(12);
  }
});

test("killed while GitHub is still filing, it waits for that issue instead of filing again", async () => {
  const { github, cwd } = await withConfigurator(undefined, "routing:\n  timeout: 8\n");
  const path = transcript(WORK, { cwd });
  const router = spawn(process.execPath, [CLI, "route", path, ...RULES], { env: scratchEnv(github.env) });
  // The issue is made only after the next router has looked for it once.
  github.fault = () => {
    if (github.steps.at(-1) !== "create") return;
    router.kill("SIGKILL");
    return new Promise((release) => {
      github.fault = (step) => void (step === "issues" && setImmediate(release));
    });
  };
  await once(router, "exit");
  await route(path, github);
  expect(rulesOf(github.issues.map(({ title }) => title))).toEqual(BOTH);
});

test("eight routers on one session file each finding once", async () => {
  const { github, cwd } = await withConfigurator();
  const path = transcript(WORK, { cwd });
  const runs = await Promise.all(Array.from({ length: 8 }, () => route(path, github)));
  expect(runs.flatMap((ended) => ended.json().routed)).toHaveLength(2);
  expect(rulesOf(github.issues.map(({ title }) => title))).toEqual(BOTH);
});

test("eight projects share one backlog without losing a line or an id", async () => {
  const { github, configurator } = await withConfigurator({}, QUICK);
  const paths = [..."abcdefgh"].map((sessionId) => transcript(WORK, { cwd: scratchRepository(), sessionId }));
  await Promise.all(paths.map((path) => route(path, github)));
  const ids = itemsOf(configurator).map((item) => Number(/\d+/.exec(item)));
  expect(ids).toEqual(Array.from({ length: 16 }, (_, index) => index + 1));
});

test("a missing transcript skips the audit, and with none named it does not guess", async () => {
  expect(await cli(["route", "gone.jsonl"])).toMatchObject({
    code: 0,
    stdout: "Session audit: transcript unavailable — audit skipped\n",
  });
  expect(await cli(["route"])).toMatchObject({ code: 2, stderr: expect.stringContaining("No session was named") });
});

test("a state folder that cannot be written is named, and nothing is filed", async () => {
  const cwd = scratchRepository();
  writeFiles(homedir(), { ".local/state": "a file" });
  expect(await route(transcript(WORK, { cwd }))).toMatchObject({ code: 2, stderr: expect.stringContaining("state") });
  expect(existsSync(join(cwd, "docs"))).toBe(false);
});
