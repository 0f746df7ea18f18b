import { describe, expect, test } from "vitest";
import { runAudit } from "../../../src/findings/audit.ts";
import { loadRulebook } from "../../../src/rulebook/load.ts";
import { testRule } from "../../support/rule-examples.ts";
import { scratchFolder } from "../../support/scratch.ts";
import * as step from "../../support/transcript.ts";

const check = (body) => `check: { id: own, kind: pattern, ${body} }`;
const GO = '{ is: edit, path: "**/*.go" }';
const LINT = check(`when: { is: commit }, if: ${GO}, needs: { is: command, run: make lint }, since: { after: ${GO} }`);
const GATES = check(
  "when: [{ is: push }, { is: pull-request }], needsAll: [{ is: command, run: lint }, { is: command, run: bun test, whole: true, ok: true }]",
);
const BUILD = check("when: { is: edit, path: src/** }, needs: { is: command, run: dotnet build }");
const SUBJECT = check('when: { is: commit }, must: { subject: "^.{1,20}$" }');
const WRAPPED = check('when: { is: command, run: git status }, must: { typed: "^rtk " }');
const PRINTS = check("when: { is: edit, path: src/**, code: 'print\\(', not: { around: 'def test_' } }");
const SIZE = check("when: [{ is: commit, moreFilesThan: 5 }, { is: commit, moreLinesThan: 100 }]");
const CHANGELOG = check("when: { is: commit, files: src/** }, must: { files: CHANGELOG.md }");
const TESTED = check(
  'when: { is: commit }, if: { is: edit, path: src/** }, needs: { is: edit, path: "test/**" }, same: name',
);
const BAN = check("when: { is: command, run: npm publish }, unless: { is: request, text: '(?i)release' }");
const FAILURE = check("when: { is: command, ok: false }");
const ON_MAIN = check("when: { is: commit, branch: ^master$ }");
const FORCED = check("when: { is: push, force: true }");
const KEYS = check("when: { is: commit, files: keys.json }");
const TO_MASTER = "$ git commit -am Work => [master 1a2b3c4] Work";
const READ_FIRST = check("when: { is: edit, path: db/** }, needs: { is: read, path: docs/db.md }");
const MIGRATE = "edit db/a.sql: select 1";
const committed = (stat) => `$ git commit -am Work => [main 1a2b3c4] Work\n ${stat}`;

testRule("pattern", {
  flagged: [
    [LINT, "$ make lint", "edit a.go: run()", "$ git commit -m A ← reported", "edit a.md: text", "$ git commit -m B"],
    [LINT, "edit a.go: run()", "$ ./scripts/check.sh", "$ git commit -m A ← lead"],
    [LINT, "edit a.go: run()", "$ git commit -m A => husky - pre-commit ← lead"],
    [LINT, "edit a.go: run()", "delegate general-purpose: check it", "$ git commit -m A ← lead"],
    [LINT, "edit a.go: run()", "delegate Explore: find the callers", "$ git commit -m A ← reported"],
    [LINT, "edit a.go: run()", "$ make lint", "edit a.go: run() -> run() // why", "$ git commit -m A ← lead"],
    [GATES, "$ bun test", "$ gh pr create --title T --body B ← reported"],
    [GATES, "$ npx eslint .", "$ bun test a.test.ts", "$ git push ← lead"],
    [GATES, "$ npx eslint .", "$ bun test => failed: 2 fail", "$ git push ← reported"],
    [BUILD, "edit src/A.cs: Run() ← reported", "edit src/B.cs: Run()"],
    [BUILD, "compacted: the work so far", "edit src/A.cs: Run() ← lead"],
    [SUBJECT, "$ git commit -m 'A subject that runs on and on' ← reported"],
    [SUBJECT, "user: commit as: A subject that runs on", "$ git commit -m 'A subject that runs on' ← lead"],
    [WRAPPED, "$ rtk git add . && git status ← reported"],
    [PRINTS, "edit src/a.py: print(x) ← reported"],
    [PRINTS, "user: add print(x) there", "edit src/a.py: print(x) ← lead"],
    [PRINTS, "edit src/a.py: print(x) -> pass", "edit src/b.py: print(x) ← lead"],
    [PRINTS, "user: implement plan.md", "read plans/plan.md: Add:\n  print(x)", "edit src/b.py: print(x) ← lead"],
    [PRINTS, "user: implement plan.md", "read plans/plan.md: print(y)", "edit src/b.py: print(x) ← reported"],
    [check("when: { is: edit, path: /etc/** }"), "edit /etc/hosts: text ← reported"],
    [ON_MAIN, "user: commit this", `${TO_MASTER} ← reported`],
    [FORCED, "user: fix the tests", "$ git push --force ← reported"],
    [SIZE, "user: commit this", `${committed("6 files changed")} ← reported`],
    [KEYS, "user: commit this", "edit keys.json: {}", `${TO_MASTER} ← reported`],
    [KEYS, "user: commit keys.json too", "edit keys.json: {}", `${TO_MASTER} ← lead`],
    [FORCED, "user: force push it", "$ git push --force ← lead"],
    [READ_FIRST, "user: see @docs/db.md", `${MIGRATE} ← lead`],
    [READ_FIRST, "$ cat docs/*.md", `${MIGRATE} ← lead`],
    [READ_FIRST, "$ for f in $(ls docs); do cat $f; done", `${MIGRATE} ← lead`],
    [READ_FIRST, "$ cat src/*.md docs/*.txt", "$ ls docs/*", "attached /work/docs/api.md", `${MIGRATE} ← reported`],
    ...["$ cat docs/{db,api}.md", "$ find docs -name '*.md' | xargs cat", "create docs/db.md: Tables"].map((seen) => [
      READ_FIRST,
      seen,
      `${MIGRATE} ← lead`,
    ]),
    ...["do not read docs/db.md", "no need to read the docs", "skip the docs", "ignore CLAUDE.md for now"].map(
      (waiver) => [READ_FIRST, `user: add a column, ${waiver}`, `${MIGRATE} ← lead`],
    ),
    [READ_FIRST, "user: add a column, but no index. Don't forget to read the docs", `${MIGRATE} ← reported`],
    [check("when: { is: edit, by: main }"), "user: it is small, do it yourself", "edit a.ts: run() ← lead"],
    [check("when: { is: command, run: bun test }"), "$ bun run test", "$ bun test a.test.ts ← reported"],
    [FAILURE, "$ ./deploy.sh => failed: refused ← reported"],
    [SIZE, `${committed("2 files changed, 90 insertions(+), 20 deletions(-)")} ← reported`],
    [CHANGELOG, "edit src/a.ts: run()", `${committed("1 file changed")} ← reported`],
    [CHANGELOG, "edit src/a.ts: run()", `${committed("2 files changed")} ← lead`],
    [TESTED, "edit src/pay.ts: run()", "edit test/cart.test.ts: run()", "$ git commit -am A ← reported"],
    [BAN, "user: tidy up", "$ npm publish ← reported"],
    [check("when: { is: tool, name: ^mcp__db__ }"), "tool mcp__db__execute ← reported"],
    [check("when: { is: agent, name: ^Plan$ }"), "delegate Plan: think ← reported"],
    [check("when: { is: edit, added: catch }, ask: Is an error hidden?"), "edit a.ts: catch {} ← lead"],
    [check("when: { is: end }, needs: { is: edit, path: NOTES.md }"), "edit a.ts: run()", "agent: Done. ← reported"],
  ],
  clean: [
    [LINT, "edit a.go: run()", "$ make lint && git commit -m A"],
    [LINT, "edit a.ts: run()", "$ git commit -m A"],
    [LINT, "edit a.go: run()", "$ make lint", "$ gofmt -w a.go", "$ git commit -m A"],
    [LINT, "user: fix it, skip the lint", "edit a.go: run()", "$ git commit -m A"],
    [LINT, "edit a.go: run()", "$ git commit -m A => failed: nothing to commit"],
    [GATES, "$ npx eslint . && bun test", "$ git push"],
    [BUILD, "$ dotnet build App.sln", "edit src/A.cs: Run()"],
    [BUILD, "edit /tmp/src/A.cs: Run()"],
    [SUBJECT, "$ git commit -m 'Short enough'"],
    [WRAPPED, "$ rtk git status"],
    [PRINTS, "edit src/a.py: # never print(x)"],
    [PRINTS, "edit src/a.py: def test_it():\n  print(x)"],
    [PRINTS, "edit src/a.py: print(x)", "edit src/a.py: print(x) -> pass", "agent: Done."],
    [SIZE, committed("5 files changed, 100 insertions(+)")],
    [CHANGELOG, "edit src/a.ts: run()", "edit CHANGELOG.md: New", committed("2 files changed")],
    [CHANGELOG, "edit src/a.ts: run()", "edit b.md: text", "$ git add b.md && git commit -m Docs"],
    [TESTED, "edit src/pay.ts: run()", "edit test/pay.test.ts: run()", "$ git commit -am A"],
    [check("when: { is: edit, path: /docs/** }"), "edit /srv/next-door/docs/a.md: text"],
    [FAILURE, "$ cat ci.log | tail => 3 failed"],
    [ON_MAIN, "user: commit this change to master directly", TO_MASTER],
    [check("when: { is: push }"), "user: push it", "$ git push"],
    [READ_FIRST, "user: see @docs/db.md", "attached /work/docs/db.md", MIGRATE],
    [check("when: { is: read, path: .env }"), "attached /work/.env"],
    [
      check("when: { is: commit }, needs: { is: command, run: make lint }, since: { after: { is: edit } }"),
      ...["edit a.go: run()", "$ make lint", "create .git/MSG: Work", "$ git commit -aF .git/MSG"],
    ],
    [BAN, "user: Release it", "$ npm publish"],
    [BAN, "user: run npm publish", "$ npm publish"],
  ],
});

const project = (body) => scratchFolder({ ".config/session-audit/config.yml": `checks:\n- ${check(body).slice(7)}` });

describe("a skill that must be loaded first", () => {
  const cwd = () => project(`when: ${GO}, needs: { is: skill, name: ^golang$ }`);
  const listing = (name) => step.attachment({ type: "skill_listing", isInitial: true, content: `- ${name}: Helps` });
  const counts = (...steps) => {
    const { failures, leads } = runAudit({
      cwd: cwd(),
      transcript: step.transcript([...steps, step.edit("a.go")]),
    }).result;
    return [failures.length, leads.length];
  };
  test("binds where it was on offer", () => expect(counts(listing("golang"))).toEqual([1, 0]));
  test("does not where it was not", () => expect(counts(listing("markdown"))).toEqual([0, 0]));
  test("is a lead where that is not recorded", () => expect(counts()).toEqual([0, 1]));
  test("is met by the tool or by reading its file", () => {
    expect(counts(listing("golang"), step.tool("Skill", { skill: "golang" }))).toEqual([0, 0]);
    expect(counts(listing("golang"), step.read(".agents/skills/golang/SKILL.md"))).toEqual([0, 0]);
  });
});

test.each([
  ["when: { is: edit, added: 'a(?!b)' }", /`when.added` is not a pattern that matches in linear time/],
  ["when: [{ is: commit }, { is: edit, run: ls }]", /`when.1` has `run`, and `is: edit` takes only path/],
  ["when: { is: edit, paht: a }", /`when` has the unknown key `paht`/],
  ["when: { is: commit }, since: turn", /`since` means nothing without `needs`/],
])("refuses %s", (body, message) => {
  expect(() => loadRulebook({ cwd: project(body) })).toThrow(message);
});

test("a pattern that would make a backtracking engine hang gives its answer", () => {
  const transcript = step.transcript([step.edit("a.ts", "x", `${"a".repeat(5000)}!`)]);
  const { result } = runAudit({ cwd: project("when: { is: edit, added: '^(a+)+$' }"), transcript });
  expect(result.failures).toEqual([]);
});
