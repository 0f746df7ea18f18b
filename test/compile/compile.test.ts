import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { runAudit } from "../../src/findings/audit.ts";
import { loadRulebook } from "../../src/rulebook/load.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import { bash, edit, read, say, transcript, user } from "../support/transcript.ts";
import { answer, brief, CHECKS, LINT, project, READ_FIRST, RULES, SMALL } from "./support.ts";

const checksOf = (cwd) => readFileSync(join(cwd, CHECKS), "utf8");
const rewrite = (cwd, path, from, to) =>
  writeFiles(cwd, { [path]: readFileSync(join(cwd, path), "utf8").replace(from, to) });
const audited = (cwd, ...steps) => runAudit({ transcript: transcript([user("go"), ...steps], { cwd }) }).result;
const freshness = async (cwd) => {
  const { code, json } = await cli(["compile", "--check", "--json"], { cwd });
  return [code, json().status];
};

test("a compile writes checks that fit their schema, and that code then runs", async () => {
  const cwd = project();
  const released = loadRulebook({ cwd }).rules.map(({ id }) => id);
  expect(await freshness(cwd)).toEqual([1, "missing"]);
  const question = {
    ...SMALL,
    check: { when: { is: "edit", added: "^func" }, ask: "Small?" },
    breaks: ["edit a.go: func a() {"],
  };
  const outcome = await answer(cwd, [READ_FIRST, LINT, SMALL, question]);

  expect(outcome.summary).toBe(
    "4 obligations: 2 checked by code, 1 by the auditor at marked moments, 1 left to its reading",
  );
  expect(outcome.checks.map(({ id }) => id)).toEqual([...released, `${released.at(-1)}-2`]);
  const schema = JSON.parse(readFileSync(".build/schemas/checks.schema.json", "utf8"));
  expect(new Ajv({ strict: false }).validate(schema, parse(checksOf(cwd)))).toBe(true);
  expect(await freshness(cwd)).toEqual([0, "fresh"]);
  expect(audited(cwd, edit("db/a.sql"), edit("a.go", "", "func a() {"))).toMatchObject({
    failures: [{ rule_line: 5, description: "Edited db/ unread" }],
    leads: [{ rule_line: 10, question: "Small?" }],
  });
  expect(audited(cwd, read("docs/db.md"), edit("db/a.sql")).failures).toEqual([]);
});

test("a second compile changes nothing and calls no model", async () => {
  const cwd = project();
  await answer(cwd, [READ_FIRST, LINT]);
  const before = checksOf(cwd);
  expect(await cli(["compile"], { cwd })).toMatchObject({ code: 0, stderr: expect.stringContaining("up to date") });
  await answer(cwd, [SMALL]);
  expect([await brief(cwd), checksOf(cwd)]).toEqual(["", before]);
});

test.each([
  [{ breaks: ["edit src/a.sql: select 1"] }, "does not notice its breaking example: no step counts as its `when`"],
  [{ breaks: READ_FIRST.keeps }, "does not notice its breaking example: what it needs"],
  [{ ...LINT, breaks: ["$ git commit -am fix"] }, "counts as its `if`"],
  [{ keeps: ["read README.md", "edit db/a.sql: select 1"] }, "accuses its near-miss example"],
  [{ keeps: [] }, "lacks a breaking or a near-miss example"],
  [{ breaks: ["Edit the schema"] }, "is not a step"],
  [{ check: { when: { is: "edit", added: "(a)\\1" } } }, "linear time"],
  [{ check: { when: { is: "edit" }, exec: "rm -rf ." } }, "exec"],
])("a check with %j is dropped", async (change, why) => {
  const cwd = project();
  const { checks } = await answer(cwd, [{ ...READ_FIRST, ...change }]);
  expect(checks).toMatchObject([{ checked_by: "reading", dropped: expect.stringContaining(why) }]);
  expect(audited(cwd, edit("db/a.sql"))).toMatchObject({ failures: [], leads: [] });
  expect(await freshness(cwd)).toEqual([0, "fresh"]);
});

test("an obligation whose words are not in the file, or that is malformed, costs only itself", async () => {
  const { checks, refused } = await answer(project(), [{ ...LINT, quote: "Run the linter" }, { text: 3 }, READ_FIRST]);
  expect(checks).toMatchObject([{ line: 5 }]);
  expect(refused).toEqual([expect.stringContaining("not in CLAUDE.md"), expect.stringContaining("obligation 2")]);
});

test("a finding of a checklist names the step that was missed", async () => {
  const cwd = project();
  const needsAll = [LINT.check.needs, { is: "command", run: ["make vet", "go vet"] }];
  const check = { when: { is: "commit" }, needsAll, finding: "Skipped a gate" };
  await answer(cwd, [{ ...LINT, check, keeps: ["$ make lint", "$ go vet", "$ git commit -am fix"] }]);
  expect(audited(cwd, edit("a.go"), bash("git commit -am x")).failures).toMatchObject([
    { description: "Skipped a gate (missing: a command running `make lint`)" },
  ]);
});

test("a check that a later compile lets go is named", async () => {
  const cwd = project();
  const { checks } = await answer(cwd, [READ_FIRST, LINT]);
  rewrite(cwd, "CLAUDE.md", "small", "short");
  expect((await answer(cwd, [])).refused).toEqual([expect.stringContaining(`${checks[1].id}, was not kept`)]);
});

test("a link from a folder's file does not limit the root's file to that folder", async () => {
  const cwd = project({ "docs/AGENTS.md": "Always follow [the rules](../CLAUDE.md).\n" });
  expect(await brief(cwd)).toContain("### FILE CLAUDE.md\n");
});

describe("a check that hits in past sessions", () => {
  async function underReview() {
    const cwd = project();
    const path = join(scratchFolder(), "past.jsonl");
    transcript([user("add a column"), edit("db/old.sql"), edit("a.go"), bash("git commit -am x")], { cwd, path });
    const flags = ["--transcripts", dirname(path)];
    return { cwd, flags, ...(await answer(cwd, [READ_FIRST, LINT], ...flags)) };
  }

  test("gives only leads until the model has seen its hits", async () => {
    const { cwd, flags, checks, review_due } = await underReview();
    expect([review_due, checks[0].hits]).toEqual([true, { findings: 1, leads: 0 }]);
    expect(audited(cwd, edit("db/a.sql"))).toMatchObject({ failures: [], leads: [{ rule_line: 5 }] });
    expect(await brief(cwd, ...flags)).toMatch(
      /FINDING \(Edited db\/ unread\): .*db\/old\.sql\n +L1 \(turn 1\) USER: add a column/,
    );
    expect(await brief(cwd, ...flags)).toContain("Changed so far: a.go, db/old.sql");
    expect(await freshness(cwd)).toEqual([1, "stale"]);
  });

  test("is then mended under its id, and one that the model passes over becomes a question", async () => {
    const { cwd, flags, checks } = await underReview();
    const when = { is: "edit", path: "db/**", not: { path: "db/old.sql" } };
    const mended = { ...READ_FIRST, check: { ...READ_FIRST.check, when }, replaces: checks[0].id };
    expect(await answer(cwd, [mended], ...flags)).toMatchObject({
      review_due: false,
      checks: [
        { id: checks[0].id, checked_by: "code", hits: { findings: 0 } },
        { id: checks[1].id, checked_by: "question" },
      ],
    });
    expect(audited(cwd, edit("db/a.sql")).failures).toHaveLength(1);
  });
});

describe("when a passage changes", () => {
  test("its check gives only leads, and only that passage is compiled again", async () => {
    const cwd = project();
    const { checks } = await answer(cwd, [READ_FIRST, LINT, SMALL]);
    appendFileSync(join(cwd, "CLAUDE.md"), "- A fix of one line needs no lint.\n");
    const steps = [edit("db/a.sql"), edit("a.go"), bash("git commit -am x")];
    expect(audited(cwd, ...steps)).toMatchObject({
      failures: [{ rule_line: 5 }],
      leads: [{ rule_line: 9 }],
      coverage: { compile_due: "stale" },
    });
    expect(await brief(cwd)).toContain("CLAUDE.md (compile only lines 7-12)");
    for (const command of ["rules", "doctor"]) expect((await cli([command], { cwd })).stdout).toContain("out of date");

    const again = await answer(cwd, { keep: [checks[1].id] });
    expect(again.checks.map(({ id }) => id)).toEqual([checks[0].id, checks[1].id]);
    expect(audited(cwd, ...steps).failures).toHaveLength(2);
  });

  test("moving it changes nothing, and deleting it ends its check", async () => {
    const cwd = project();
    await answer(cwd, [READ_FIRST]);
    const [top, database, gates] = RULES.split(/(?=## )/);
    writeFiles(cwd, { "CLAUDE.md": `${top}${gates}\n${database}` });
    expect(audited(cwd, edit("db/a.sql")).failures).toMatchObject([{ rule_line: 10 }]);
    expect(await freshness(cwd)).toEqual([0, "fresh"]);
    writeFiles(cwd, { "CLAUDE.md": top + gates });
    expect(audited(cwd, edit("db/a.sql"))).toMatchObject({ failures: [], leads: [] });
  });

  test("a person's edit and comment survive, whatever the model says", async () => {
    const cwd = project();
    const { checks } = await answer(cwd, [READ_FIRST, LINT]);
    rewrite(
      cwd,
      CHECKS,
      "    when: { is: edit, path: db/** }",
      "    # Only the schema\n    when: { is: edit, path: db/schema/** }",
    );
    await answer(cwd, { drop: [checks[0].id], obligations: [LINT] }, "--again", "all");
    expect(checksOf(cwd)).toContain("# Only the schema\n    when: { is: edit, path: db/schema/** }");
    expect(audited(cwd, edit("db/a.sql"), edit("db/schema/b.sql")).failures).toMatchObject([
      { evidence: [{ line: 4 }] },
    ]);
  });
});

describe("a check that a person deleted", () => {
  const idsOf = ({ checks }) => checks.map(({ id }) => id);
  async function withoutLast(obligations, files) {
    const cwd = project(files);
    const ids = idsOf(await answer(cwd, obligations));
    rewrite(cwd, CHECKS, new RegExp(`  - id: ${ids.at(-1)}\\n(?:    .*\\n)+`), "");
    appendFileSync(join(cwd, "CLAUDE.md"), "- Be kind.\n");
    return { cwd, ids };
  }

  test("stays deleted through later compiles, until --again names it", async () => {
    const { cwd, ids } = await withoutLast([READ_FIRST, LINT]);
    expect(loadRulebook({ cwd }).rules.map(({ id }) => id)).not.toContain(ids[1]);
    expect(await brief(cwd)).toMatch(/owner deleted\n\n.*\n\n- CLAUDE.md:9: Run `make lint`/);
    for (const quote of [LINT.quote, "Go changes"]) {
      appendFileSync(join(cwd, "CLAUDE.md"), "- Be brief.\n");
      expect(await answer(cwd, [{ ...LINT, quote }])).toMatchObject({
        checks: [{ id: ids[0] }],
        refused: [expect.stringContaining(`--again ${ids[1]}`)],
      });
    }
    expect(await freshness(cwd)).toEqual([0, "fresh"]);
    expect(idsOf(await answer(cwd, [LINT], "--again", ids[1]))).toEqual(ids);
  });

  test("is compiled anew once its sentence changes", async () => {
    const { cwd } = await withoutLast([LINT]);
    rewrite(cwd, "CLAUDE.md", "Go changes", "anything");
    expect((await answer(cwd, [LINT])).checks).toHaveLength(1);
  });

  test("does not return by a line that repeats it, and its sentence's other check can be mended", async () => {
    const repeat = { file: "AGENTS.md", line: 1, quote: "Lint first" };
    const other = { ...LINT, text: "Another" };
    const { cwd, ids } = await withoutLast([other, { ...LINT, also: [repeat] }], { "AGENTS.md": "Lint first.\n" });
    const given = [{ ...other, text: "Mended", replaces: ids[0] }, LINT, { ...LINT, ...repeat }];
    expect((await answer(cwd, given)).checks).toMatchObject([{ id: ids[0], text: "Mended" }]);
  });

  test("is not one that a compile let go, nor one of a file with no `written`", async () => {
    const cwd = project();
    await answer(cwd, [READ_FIRST, LINT]);
    rewrite(cwd, "CLAUDE.md", "small", "short");
    await answer(cwd, []);
    rewrite(cwd, "CLAUDE.md", "short", "small");
    expect((await answer(cwd, [LINT])).checks).toHaveLength(2);
    rewrite(cwd, CHECKS, /^written:[\s\S]*/m, "");
    expect(await freshness(cwd)).toEqual([0, "fresh"]);
    expect(audited(cwd, edit("db/a.sql"))).toMatchObject({ failures: [{ rule_line: 5 }], warnings: [] });
  });
});

test("a damaged checks.yml is named, stops no audit, and is not written over", async () => {
  const cwd = project();
  await answer(cwd, [READ_FIRST, LINT]);
  rewrite(cwd, CHECKS, "is: commit", "is: comit");
  expect(audited(cwd, edit("db/a.sql"))).toMatchObject({
    failures: [{}],
    warnings: [expect.stringMatching(/checks\.yml:\d+/)],
  });
  expect(await cli(["compile"], { cwd })).toMatchObject({ code: 2, stderr: expect.stringMatching(/checks\.yml:\d+/) });
});

describe("a fault in checks.yml", () => {
  async function gated(from, to) {
    const cwd = project();
    await answer(cwd, [READ_FIRST, LINT]);
    const path = transcript([user("go"), read("a.go"), say("Done.")], { cwd });
    const gate = () => cli(["check", path, "--fail-on", "incomplete", "--format", "markdown"], { cwd });
    expect((await gate()).code).toBe(0);
    rewrite(cwd, CHECKS, from, to);
    expect((await cli(["compile", "--check"], { cwd })).code).toBe(2);
    const { code, stdout } = await gate();
    expect(code).toBe(1);
    return { cwd, uncovered: stdout.split("Not covered")[1] };
  }

  test.each([
    ["a misspelt option", "run: make lint", "runs: make lint"],
    ["a misspelt source", /source:(?![\s\S]*source:)/, "sorce:"],
    ["an id of two words", /id: run-make\S+/, "id: my lint"],
    ["a repeated id", /(id: read-docs\S+)([\s\S]*)id: run-make\S+/, "$1$2$1"],
  ])("%s is named with its line, fails the gate, and leaves the rule to the auditor", async (_, from, to) => {
    const { cwd, uncovered } = await gated(from, to);
    const line = Number(/checks\.yml:(\d+)/.exec(uncovered)[1]);
    expect(checksOf(cwd).split("\n")[line - 1]).toMatch(/runs:|sorce:|id:/);
    expect(loadRulebook({ cwd }).rules).toMatchObject([
      { line: 5, checkedBy: "code" },
      { text: expect.stringMatching(/lint/i), checkedBy: "auditor" },
    ]);
  });

  test.each([
    ["a misspelt `checks`", "checks:", "check:"],
    ["broken YAML", "checks:", "checks: ["],
  ])("%s fails the gate, and leaves every rule to the grammar", async (_, from, to) => {
    const { cwd, uncovered } = await gated(from, to);
    expect(uncovered).toMatch(/checks\.yml:\d+/);
    expect(loadRulebook({ cwd }).rules).toEqual(loadRulebook({ cwd: project() }).rules);
  });
});

test("checks of the user's own files stay out of the project", async () => {
  writeFiles(homedir(), { ".claude/CLAUDE.md": "Leave my diary alone.\n" });
  const cwd = project({ "CLAUDE.local.md": "Lint before committing, or I get grumpy.\n" });
  const diary = {
    file: "~/.claude/CLAUDE.md",
    line: 1,
    quote: "Leave my diary alone",
    text: "No diary",
    check: { when: { is: "read", path: "diary.md" } },
    breaks: ["read diary.md"],
    keeps: ["read dairy.md"],
  };
  const grumpy = { file: "CLAUDE.local.md", line: 1, quote: "I get grumpy" };
  const notes = [{ kind: "repeat", ...SMALL, other: grumpy, why: "Said twice", rewrite: "Once" }];
  await answer(cwd, { obligations: [diary, { ...grumpy, text: "grumpy" }, { ...LINT, also: [grumpy] }], notes });

  expect(checksOf(cwd)).not.toMatch(/diary|grumpy|local|\.claude/);
  await answer(project(), [READ_FIRST]);
  expect(readFileSync(join(homedir(), CHECKS), "utf8")).toMatch(/diary[\s\S]*grumpy/);
  expect(audited(cwd, read("diary.md")).failures).toMatchObject([{ scope: "configurator" }]);
});

test("the brief holds the files whole, the documents that they point to, and the scripts", async () => {
  const cwd = project({
    "docs/db.md": "Never drop a table.\n",
    Makefile: "check: lint test\n",
    ".husky/pre-commit": "make check\n",
  });
  expect(await brief(cwd)).toMatch(
    /10\| - Keep functions small[\s\S]*FILE docs\/db\.md.*\n\n1\| Never drop a table[\s\S]*make check[\s\S]*check: lint test/,
  );
  const drop = {
    file: "docs/db.md",
    line: 1,
    quote: "Never drop a table",
    text: "No drop",
    check: { when: { is: "edit", added: "DROP" } },
    breaks: ["edit a.sql: DROP t"],
    keeps: ["remove a.sql: DROP t"],
  };
  await answer(cwd, [drop]);
  expect(audited(cwd, edit("a.sql", "", "DROP t")).failures).toMatchObject([{ rule_path: "docs/db.md", rule_line: 1 }]);
});

test("an obligation stated in two files is one finding, and binds an agent that has only the second", async () => {
  const cwd = project({ "AGENTS.md": "Before touching db/, read docs/db.md.\n" });
  await answer(cwd, [{ ...READ_FIRST, also: [{ file: "AGENTS.md", line: 1, quote: "Before touching db/" }] }]);
  expect(audited(cwd, edit("db/a.sql")).failures).toHaveLength(1);
  expect(loadRulebook({ cwd, agent: "codex" }).rules).toMatchObject([{ path: "AGENTS.md", checkedBy: "code" }]);
});

test("with no instruction file, or no JSON, it says so and writes nothing", async () => {
  const cwd = project({ "answer.txt": "Looks good" });
  expect(await cli(["compile", "--answer", "answer.txt"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no JSON"),
  });
  rmSync(join(cwd, "CLAUDE.md"));
  expect(await cli(["compile"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no instruction file"),
  });
  expect(existsSync(join(cwd, CHECKS))).toBe(false);
});

test("an example can say what a sub-agent answered", async () => {
  const check = { when: { is: "commit" }, needs: { is: "agent", name: "^reviewer$", output: "APPROVED" } };
  const session = (verdict) => [`delegate reviewer: look => ${verdict}`, "$ git commit -am fix"];
  const { checks } = await answer(project(), [{ ...LINT, check, breaks: session("No"), keeps: session("APPROVED") }]);
  expect(checks).toMatchObject([{ checked_by: "code" }]);
});
