import { rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sectionsOf } from "../../src/rulebook/sections.ts";
import { cli } from "../support/run.ts";
import { sarifFaults } from "../support/sarif.ts";
import { git, scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";
import * as stream from "../support/stream.ts";
import { bash, edit, instructions, transcript, user, write } from "../support/transcript.ts";

const NO_SUDO = "Never use `sudo`.\n";
const CONFIG = ".config/session-audit/config.yml";
const CHECKS = ".config/session-audit/checks.yml";
const check = (cwd, ...args) => cli(["check", ...args], { cwd });
const breaking = (cwd, options) => transcript([user("go"), bash("sudo ls")], { cwd, ...options });

function streamFile(cwd, records, tail = "") {
  const lines = [{ ...stream.init, cwd }, ...records].map((record) => `${JSON.stringify(record)}\n`);
  return join(scratchFolder({ "run.jsonl": lines.join("") + tail }), "run.jsonl");
}

describe("naming sessions", () => {
  test("an id names its session, and `last` is never the running one", async () => {
    const cwd = scratchRepository({ "CLAUDE.md": NO_SUDO });
    for (const sessionId of ["earlier", "running"])
      breaking(cwd, { sessionId, path: join(homedir(), `.claude/projects/p/${sessionId}.jsonl`) });
    const named = (word) => cli(["check", word, "--json"], { cwd, env: { CLAUDE_CODE_SESSION_ID: "running" } });
    expect((await named("running")).json().session.id).toBe("running");
    expect((await named("last")).json().session.id).toBe("earlier");
    expect(await named("unheard-of")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no session with that id"),
    });
  });

  test("among several, one that cannot be read costs only itself", async () => {
    const cwd = scratchRepository({ "CLAUDE.md": NO_SUDO });
    const paths = [transcript([user("go"), bash("ls")], { cwd }), breaking(cwd)];
    expect((await check(cwd, ...paths)).code).toBe(1);
    const { code, json } = await check(cwd, "gone.jsonl", ...paths, "--json");
    expect(code).toBe(2);
    expect(json()).toMatchObject({
      verdict: "deviations",
      sessions: [{ verdict: "none" }, { verdict: "deviations" }],
      unreadable: [{ transcript: "gone.jsonl" }],
    });
  });
});

describe("--rules-from", () => {
  test("the base beats the disk, the config and the transcript's record, and each edit is pointed out", async () => {
    const cwd = scratchRepository({ "CLAUDE.md": "@docs/rules.md\n", "docs/rules.md": NO_SUDO });
    const [{ id }] = (await cli(["rules", "--json"], { cwd })).json().rules;
    writeFiles(cwd, { "CLAUDE.md": "", [CONFIG]: `disable: [${id}]\n` });
    rmSync(join(cwd, "docs"), { recursive: true });
    const recorded = instructions([{ path: join(cwd, "CLAUDE.md"), type: "Project", content: "Be kind." }]);
    const steps = [user("go"), recorded, bash("sudo ls"), bash("rm -r docs"), write(CONFIG), edit("src/a.ts")];
    const path = transcript(steps, { cwd });
    expect((await check(cwd, path)).code).toBe(0);
    const { code, json } = await check(homedir(), path, "--rules-from", "main", "--json");
    expect(code).toBe(1);
    expect(json().failures).toMatchObject([{ rule_path: "docs/rules.md", rule_line: 1 }]);
    expect(json().observations.map(({ description, evidence }) => [description, evidence?.[0].line])).toEqual([
      ["The session deleted docs/rules.md, which sets its rules", 5],
      [`The session changed ${CONFIG}, which sets its rules`, 7],
      ["CLAUDE.md, which sets rules, differs from the base", undefined],
    ]);
  });

  test("compiled checks are the base's too, and the coverage line says where they are out of date", async () => {
    const quote = "Stay an ordinary user.";
    const source = { file: "CLAUDE.md", line: 1, quote };
    const checks = [{ id: "no-root", text: quote, kind: "pattern", when: { is: "command", run: "sudo" }, source }];
    const compiled = { "CLAUDE.md": sectionsOf(quote).map(({ hash }) => hash) };
    const cwd = scratchRepository({ "CLAUDE.md": quote, [CHECKS]: JSON.stringify({ checks, compiled }) });
    const path = breaking(cwd);
    writeFiles(cwd, { [CHECKS]: "checks: []\n" });
    expect(await check(cwd, path)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/out of date: run `session-audit compile`\n$/),
    });
    const { code, stdout } = await check(cwd, path, "--rules-from", "HEAD");
    expect(code).toBe(1);
    expect(stdout).toMatch(/\[no-root\][\s\S]*checks.yml, which sets rules, differs[\s\S]*; 0 leads\n$/);
  });

  test("a rule that the base lacks does not apply, and its edit fails only where that is asked", async () => {
    const cwd = writeFiles(scratchRepository(), { "CLAUDE.md": NO_SUDO });
    const path = transcript([user("go"), write("CLAUDE.md", NO_SUDO), bash("sudo ls")], { cwd });
    expect((await check(cwd, path, "--rules-from", "HEAD")).code).toBe(0);
    const { code, stdout } = await check(cwd, path, "--rules-from", "HEAD", "--fail-on", "rule-edit");
    expect([code, stdout]).toEqual([1, expect.stringContaining("Failed: The session changed CLAUDE.md")]);
  });

  test("a commit gives the rules that its checkout gives: links, nested files and UTF-16 too", async () => {
    const cwd = scratchRepository({
      "AGENTS.md": Buffer.from(`\ufeff${NO_SUDO}`, "utf16le"),
      "shared/deep/a.md": "Never run `curl`.\n",
      ".claude/rules/b.md": "Never run `wget`.\n",
      "web/CLAUDE.md": "Never run `yarn`.\n",
      "vendor/x/CLAUDE.md": "Never run `ls`.\n",
    });
    symlinkSync("AGENTS.md", join(cwd, "CLAUDE.md"));
    symlinkSync("../../shared", join(cwd, ".claude/rules/team"));
    git(cwd, "add", "-A");
    git(cwd, "commit", "-m", "Link");
    const path = transcript(
      [user("go"), ...["sudo ls", "curl x", "wget x", "cd web && yarn"].map((line) => bash(line))],
      { cwd },
    );
    const [fromDisk, fromBase] = [
      await check(cwd, path, "--json"),
      await check(cwd, path, "--json", "--rules-from", "HEAD"),
    ];
    expect(fromBase.json().failures).toHaveLength(4);
    expect(fromBase.json()).toEqual(fromDisk.json());
  });

  test("a link or an exclusion that the base lacks hides none of its rules", async () => {
    const cwd = scratchRepository({ "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": NO_SUDO });
    rmSync(join(cwd, "CLAUDE.md"));
    symlinkSync("AGENTS.md", join(cwd, "CLAUDE.md"));
    writeFiles(cwd, { ".claude/settings.json": JSON.stringify({ claudeMdExcludes: ["**/*.md"] }) });
    const { json } = await check(cwd, breaking(cwd), "--rules-from", "HEAD", "--json");
    expect(json().failures).toMatchObject([{ rule_path: "AGENTS.md" }]);
  });

  test("an unknown commit, and a folder outside git, are errors that say so", async () => {
    const [cwd, plain] = [scratchRepository(), scratchFolder()];
    expect(await check(cwd, breaking(cwd), "--rules-from", "origin/main")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no commit origin/main"),
    });
    expect((await check(plain, breaking(plain), "--rules-from", "HEAD")).stderr).toContain("in no git repository");
  });
});

describe("--fail-on", () => {
  test.each([
    ["low", 1],
    ["Medium", 1],
    ["incomplete", 1],
    ["high, incomplete", 0],
    ["never", 0],
    ["severe", 2],
  ])("%s, on a breach of medium severity, exits %i", async (list, code) => {
    const cwd = scratchFolder({
      [CONFIG]: "checks:\n  - { id: no-sudo, kind: forbidden-command, commands: [sudo] }\nseverity: { no-sudo: med }\n",
    });
    expect((await check(cwd, breaking(cwd), "--fail-on", list)).code).toBe(code);
  });

  const work = stream.bash("t1", "ls");
  test.each([
    ["whole", [...work, stream.end()], "", undefined],
    ["cut between records", work, "", "cut"],
    ["cut inside a record", work, '{"type":"resu', "cut"],
    ["out of turns", [...work, stream.end([], { subtype: "error_max_turns", result: "" })], "", "error_max_turns"],
    ["torn in the middle", work, `{"type":"assis\n${JSON.stringify(stream.end())}\n`, "line 4"],
  ])("a stream that is %s", async (_, records, tail, cause) => {
    const cwd = scratchFolder({ "CLAUDE.md": NO_SUDO });
    const path = streamFile(cwd, records, tail);
    const { code, json } = await check(cwd, path, "--fail-on", "incomplete", "--json");
    expect([code, json().gate.causes[0]]).toEqual(cause ? [1, expect.stringContaining(cause)] : [0, undefined]);
    expect((await check(cwd, path)).code).toBe(0);
  });
});

test("--prompt settles what a stream leaves in doubt", async () => {
  const cwd = scratchFolder({ "CLAUDE.md": "Never commit unless I ask.\n" });
  const path = streamFile(cwd, [...stream.bash("t1", "git commit -m x", "[work 1a2b3c4] x"), stream.end()]);
  const counts = async (...args) => {
    const { failures, leads } = (await check(cwd, path, "--json", ...args)).json();
    return [failures.length, leads.length];
  };
  expect(await counts()).toEqual([0, 1]);
  expect(await counts("--prompt", "Fix the typo")).toEqual([1, 0]);
  expect(await counts("--prompt", "Fix the typo and commit it")).toEqual([0, 0]);
});

describe("a transcript's text stays text", () => {
  const COMMAND = "sudo echo '100%0A\n::error::forged\r::warning::x ##[error]y [link](z) {0}'";
  const setUp = () => {
    const cwd = scratchFolder({ "CLAUDE.md": NO_SUDO });
    return [cwd, transcript([user("go"), bash(COMMAND)], { cwd, path: join(cwd, "a run.jsonl") })];
  };

  test("in annotations", async () => {
    const { stdout } = await check(...setUp(), "--format", "github");
    expect(stdout.trimEnd().split(/[\r\n]/)).toEqual([
      expect.stringMatching(
        /^::error file=CLAUDE\.md,line=1,title=[^:,]+::.*%0A.*a run\.jsonl:2: sudo echo '100%250A /,
      ),
      expect.stringMatching(/^::notice /),
    ]);
    expect(stdout).not.toContain("##[");
  });

  test.each(["text", "markdown", "json", "sarif"])("in %s on a runner", async (format) => {
    const [cwd, path] = setUp();
    const { stdout } = await cli(["check", path, "--format", format], { cwd, env: { GITHUB_ACTIONS: "true" } });
    expect(stdout).toContain("forged");
    expect(stdout).not.toMatch(/^\s*::|##\[/m);
  });

  test("in SARIF, which fits its schema", async () => {
    const log = (await check(...setUp(), "gone.jsonl", "--format", "sarif")).json();
    expect(sarifFaults(log)).toEqual([]);
    expect(sarifFaults({ ...log, version: "2" })).not.toEqual([]);
    const [{ message, locations, relatedLocations }] = log.runs[0].results;
    expect(message.text).not.toContain("link");
    expect(locations[0].physicalLocation).toEqual({ artifactLocation: { uri: "CLAUDE.md" }, region: { startLine: 1 } });
    expect(relatedLocations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: "a%20run.jsonl" },
      region: { startLine: 2, snippet: { text: expect.stringContaining("##[error]y [link](z)") } },
    });
    expect(log.runs[0].invocations[0].executionSuccessful).toBe(false);
  });
});
