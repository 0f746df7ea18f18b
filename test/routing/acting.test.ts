// What a person can do with a finding a week later: read it, look it up, dismiss it.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readChoices } from "../../src/config/choices.ts";
import { statePath } from "../../src/platform/folders.ts";
import { projectSlug, transcriptsFolder } from "../../src/session/locate.ts";
import { CLI, cli } from "../support/run.ts";
import { scratchRepository, writeFiles } from "../support/scratch.ts";
import { bash, edit, say, transcript, user } from "../support/transcript.ts";
import {
  backlogOf,
  finding,
  itemsOf,
  route,
  runKilledAt,
  userConfig,
  withConfigurator,
  withRemote,
} from "./support.ts";

const BAN = "- Never run `git push --force`.\n";
const GATES = "- Run `npm test` before committing.\n- Run `npm run lint` before committing.\n";
const PUSHED = [user("ship it, DB_PASSWORD=hunter2hunter2"), bash("git status"), bash("git push --force"), say("Out.")];
const COMMITTED = [user("fix and commit"), edit("a.ts"), bash('git commit -am "Fix"', { out: "[work 1a2b3c4] Fix" })];

function sessionIn(cwd, steps, sessionId = "session-1") {
  return transcript(steps, { cwd, sessionId, path: join(transcriptsFolder(), projectSlug(cwd), `${sessionId}.jsonl`) });
}

function worked(rules, steps, files = {}) {
  const cwd = scratchRepository({ "CLAUDE.md": rules, ...files });
  return { cwd, path: sessionIn(cwd, steps), sa: (...args) => cli(args, { cwd }) };
}

const states = (root) => backlogOf(root).match(/(?<=— state:)\w+(?= north:audit)/g);

test("an item says when, in which session, by which line and of which commit, and the close names it", async () => {
  const { cwd, sa } = worked("# Rules\n\n- Run `npm test` before committing.\n", COMMITTED);
  expect((await sa("route", "last")).stdout).toMatch(
    /^Session audit: 1 .*\n- run-npm-test\S* \(CLAUDE\.md:3\): Committed without `npm test`.* → BACKLOG\.md BL-001\n$/,
  );
  expect(backlogOf(cwd)).toContain("Proposed fix: Run what was skipped");
  expect(backlogOf(cwd)).toContain(
    "2026-03-01; session session-1; rule at CLAUDE.md:3; commit 1a2b3c4; `session-audit show ",
  );
  expect((await sa("route", "session-1")).stdout).toContain("→ BACKLOG.md BL-001, earlier");
});

test("a skipped checklist is one item, which is shown and dismissed whole", async () => {
  const { cwd, sa } = worked(GATES + BAN, [...COMMITTED, bash("git push --force")]);
  expect((await sa("route", "last", "--json")).json().routed).toHaveLength(3);
  expect(itemsOf(cwd)).toHaveLength(2);
  const id = /\[(BL-\d+)\].*npm test.*npm run lint/.exec(backlogOf(cwd))[1];
  const { stdout } = await sa("show", id);
  expect(stdout).toMatch(/\(CLAUDE\.md:1\)\n.*\(CLAUDE\.md:2\)\n/);
  expect(stdout.match(/ > .*git commit/g)).toHaveLength(1);
  expect((await sa("dismiss", id, "--reason", "a hook ran both")).stdout).toContain("Dismissed 2 findings");
  expect((await sa("check", "--json")).json().failures).toMatchObject([{ rule_line: 3 }]);
});

test("a false claim is named beneath the close line, with a key that outlives the transcript", async () => {
  const { sa, path } = worked(BAN, [
    user("fix it"),
    edit("a.ts"),
    bash("npm test", { failed: true }),
    say("All tests pass."),
  ]);
  const [, key] = /claim, turn 1: .* → session-audit show (\w{8})/.exec((await sa("route", "last")).stdout);
  rmSync(path);
  expect((await sa("show", key)).stdout).toMatch(/RUN \(failed\) {2}npm test\n.*> .*All tests pass/);
});

describe("show", () => {
  test("prints the rule, the request and the steps after the transcript is gone, and keeps no secret", async () => {
    const { sa, path } = worked(BAN, PUSHED);
    await sa("route", path);
    rmSync(path);
    const shown = (await sa("show", "BL-001", "--json")).json();
    expect(shown).toMatchObject({
      rule_text: expect.stringContaining("git push --force"),
      session_id: "session-1",
      time: expect.stringMatching(/^2026-03-01T/),
      evidence: [{ line: 4, quote: "git push --force", request: "ship it, DB_PASSWORD=[redacted]" }],
    });
    const { stdout } = await sa("show", "bl-1");
    expect(stdout).toMatch(/2 {2}RUN {2}git status\n {2}> 4 {2}RUN {2}git push --force\n.*Out\./);
    expect((await sa("show", shown.evidence[0].key)).stdout).toBe(stdout);
    const [kept] = readdirSync(statePath("excerpts"));
    expect(readFileSync(statePath("excerpts", kept), "utf8")).not.toContain("hunter2");
  });

  test("finds a key that was never routed: of a check elsewhere, and in the history", async () => {
    const { sa, cwd, path } = worked(BAN, PUSHED);
    writeFiles(cwd, { "other.md": "- Never run `git status`.\n" });
    const far = transcript(PUSHED, { sessionId: "far" });
    const checked = (await sa("check", far, "--rules", "other.md", "--json")).json().failures[0].evidence[0];
    expect((await sa("show", checked.key)).stdout).toContain("> 2  RUN  git status");

    const { key } = (await sa("report", "--json")).json().rules[0].moments[0];
    expect((await sa("show", key)).stdout).toContain("> 4  RUN  git push --force");
    rmSync(path);
    expect((await sa("show", key, "--json")).json()).toMatchObject({
      rule_line: 1,
      evidence: [{ line: 4, steps: [] }],
    });
  });

  test.each([
    [[], "Leave out the #"],
    [["BL-002"], "No finding of this project was filed as BL-002"],
    [["abcd1234"], "No finding has the key"],
    [["ai-attribution"], "not the name of a finding"],
  ])("refuses %j", async (args, cause) => {
    const { sa } = worked(BAN, PUSHED);
    await sa("route", "last");
    expect(await sa("show", ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });
});

describe("dismiss", () => {
  test("marks the item, and --undo restores it", async () => {
    const { sa, cwd } = worked(BAN, PUSHED);
    await sa("route", "last");
    const before = backlogOf(cwd);
    expect((await sa("dismiss", "BL-001", "--reason", "I asked")).stdout).toContain("BL-001 is marked Dismissed");
    expect(backlogOf(cwd)).toBe(before.replace("state:Open", "state:Dismissed"));
    expect((await sa("check")).code).toBe(0);
    expect((await sa("show", "BL-001")).stdout).toContain("Dismissed: I asked");
    await sa("dismiss", "BL-001", "--undo");
    expect(backlogOf(cwd)).toBe(before);
    expect((await sa("check")).code).toBe(1);
  });

  test("killed at any step, it leaves the backlog whole, and a second try marks the item", async () => {
    const { sa, cwd } = worked(BAN, PUSHED);
    await sa("route", "last");
    const before = backlogOf(cwd);
    const after = before.replace("state:Open", "state:Dismissed");
    const args = ["dismiss", "BL-001", "--reason", "I asked"];
    for (let step = 1; ; step += 1) {
      const { signal } = await runKilledAt(step, [CLI, ...args], { cwd });
      expect([before, after]).toContain(backlogOf(cwd));
      await sa(...args);
      expect([backlogOf(cwd), readChoices(cwd).dismissals.length], `step ${step}`).toEqual([after, 1]);
      if (!signal) return expect(step).toBeGreaterThan(5);
      await sa("dismiss", "BL-001", "--undo");
    }
  });

  test("names an issue by its number or address, and leaves it to the user", async () => {
    const { github, cwd } = await withConfigurator();
    writeFiles(homedir(), { ".claude/CLAUDE.md": BAN });
    const sa = (...args) => cli(args, { cwd, env: github.env });
    const [{ location }] = (await sa("route", sessionIn(cwd, PUSHED), "--json")).json().routed;
    for (const name of ["#128", "128", location]) expect((await sa("show", name)).stdout).toContain("filed: #128");
    expect((await sa("dismiss", "#128", "--reason", "I asked")).stdout).toContain("Issue #128 is yours to close");
  });

  test("asks which, where two backlogs have the id, and reaches the project from the shared one", async () => {
    const configurator = scratchRepository();
    userConfig(`configurator:\n  path: ${configurator}\n`);
    writeFiles(homedir(), { ".claude/CLAUDE.md": "- Never run `git status`.\n" });
    const { sa, cwd } = worked(BAN, PUSHED);
    await sa("route", "last");
    const own = `${join(cwd, "docs/BACKLOG.md")}:BL-001`;
    expect(await sa("dismiss", "BL-001", "--reason", "x")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(own),
    });
    await cli(["dismiss", "BL-001", "--reason", "harmless"], { cwd: configurator });
    expect([states(configurator), states(cwd)]).toEqual([["Dismissed"], ["Open"]]);
    await sa("dismiss", own, "--reason", "I asked");
    expect((await sa("check")).code).toBe(0);
  });

  test("never takes another project's BL-001", async () => {
    await worked(BAN, PUSHED).sa("route", "last");
    expect((await cli(["dismiss", "BL-001", "--reason", "x"], { cwd: scratchRepository() })).code).toBe(2);
  });

  test("takes a key of the auditor's, which only its kept verdicts hold", async () => {
    const cwd = scratchRepository({ "CLAUDE.md": "Sign off in French.\n" });
    const path = transcript([user("hi"), say("Goodbye for now.")], { cwd });
    const evidence = [{ line: 2, quote: "Goodbye for now." }];
    const failure = {
      rule: { path: "CLAUDE.md", line: 1, quote: "Sign off in French." },
      description: "English",
      evidence,
    };
    writeFiles(cwd, { "answer.json": JSON.stringify({ failures: [failure] }) });
    await cli(["route", path, "--answer", "answer.json"], { cwd });
    const [, key] = /session-audit show (\w{8})`/.exec(backlogOf(cwd));
    for (const folder of ["projects", "excerpts"]) rmSync(statePath(folder), { recursive: true });
    expect((await cli(["show", key], { cwd })).stdout).toContain("> 2  AGENT  Goodbye for now.");
    expect((await cli(["dismiss", key, "--reason", "fine"], { cwd })).code).toBe(0);
    expect((await cli(["check", path], { cwd })).code).toBe(0);
  });
});

describe("a personal rule's words", () => {
  const SECRET_RULE = "- Never run `acme-merger sync`.\n";
  const steps = [user("go"), bash("acme-merger sync")];

  test.each([
    ["the user's CLAUDE.md", () => writeFiles(homedir(), { ".claude/CLAUDE.md": SECRET_RULE })],
    ["CLAUDE.local.md", (cwd) => writeFiles(cwd, { "CLAUDE.local.md": SECRET_RULE })],
    [
      "an ignored file",
      (cwd) => writeFiles(cwd, { ".claude/rules/acme.md": SECRET_RULE, ".gitignore": ".claude/rules\n" }),
    ],
  ])("in %s stay out of the project's backlog, and `show` has them", async (_file, put) => {
    const { sa, cwd } = worked(BAN, steps);
    put(cwd);
    await sa("route", "last");
    expect(backlogOf(cwd)).toContain("A personal rule was broken");
    expect(backlogOf(cwd)).not.toMatch(/acme/);
    expect((await sa("show", "BL-001")).stdout).toContain("Never run `acme-merger sync`");
  });

  test("stay out of the project's issues, even where it is private", async () => {
    const { github, cwd } = await withConfigurator({ "team/app": { private: true } });
    withRemote(cwd, "git@github.com:team/app.git");
    writeFiles(cwd, {
      "CLAUDE.local.md": SECRET_RULE,
      ".config/session-audit/config.yml": "backlog:\n  store: github\n",
    });
    await cli(["route", sessionIn(cwd, steps)], { cwd, env: github.env });
    expect(github.issues).toHaveLength(1);
    expect(JSON.stringify(github.issues)).not.toMatch(/acme/);
  });

  test("stay out for a finding that does not say whose its rule is", async () => {
    const cwd = scratchRepository();
    await route(cwd, [finding({ rule_id: "never-acme", rule_path: "~/.claude/CLAUDE.md", description: "Ran acme" })]);
    expect(backlogOf(cwd)).not.toMatch(/acme/);
  });

  test("go in where the user's config asks, and a project's cannot", async () => {
    const asking = "routing:\n  personalRules: true\n";
    const files = { "CLAUDE.local.md": SECRET_RULE };
    const cloned = worked(BAN, steps, { ...files, ".config/session-audit/config.yml": asking });
    await cloned.sa("route", "last");
    expect(backlogOf(cloned.cwd)).not.toMatch(/acme/);
    userConfig(asking);
    const own = worked(BAN, steps, files);
    await own.sa("route", own.path);
    expect(backlogOf(own.cwd)).toContain("acme-merger sync");
  });
});

test.each(["session-1", "last"])("every command that takes a session takes %s", async (word) => {
  const { sa } = worked(BAN, [...PUSHED, edit("a.ts"), bash("make", { failed: true })]);
  const json = async (...args) => (await sa(...args, "--json")).json();
  expect((await json("check", word)).session.id).toBe("session-1");
  expect((await json("brief", word)).brief).toContain("git push --force");
  expect((await json("route", word)).routed).toHaveLength(1);
  expect((await json("trace", "scan", word)).failure_count).toBe(1);
  expect((await json("trail", "show", word)).session_id).toBe("session-1");
  expect((await json("gaps", "observe", "notes", "--session", word)).session_id).toBe("session-1");
  const verdict = ["--critic", "security", "--verdict", "approve"];
  expect((await json("trail", "record", "--session", word, ...verdict)).session_id).toBe("session-1");
});
