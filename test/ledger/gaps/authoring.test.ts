import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { analyzeGaps } from "../../../src/ledger/gaps/analyze.ts";
import { startGitHub } from "../../support/gh.ts";
import { cli } from "../../support/run.ts";
import { git, scratchFolder, scratchRepository } from "../../support/scratch.ts";
import { inHome, use, validLines } from "../support.ts";

function observe(root, sessions, label = "write release notes") {
  for (const session_id of sessions) use(root, label, { event_type: "improvised", item_type: "task", session_id });
}

const recommend = async (cwd, args = [], env = {}) =>
  (await cli(["gaps", "recommend", "--json", ...args], { cwd, env })).json().recommendations;

test("an observation is a ledger line without its secrets", async () => {
  const cwd = scratchFolder();
  await cli(["gaps", "observe", "log in with password=hunter22", "--type", "no-trigger", "--session", "s1"], { cwd });
  expect(validLines(cwd)).toMatchObject([
    {
      event_type: "no-trigger",
      item_type: "task",
      item_name: "log in with password=[redacted]",
      source: "observation",
    },
  ]);
  expect(await cli(["gaps", "observe", "x", "--type", "invocation"], { cwd })).toMatchObject({ code: 2 });
});

test.each([
  [["a", "b"], "below-threshold"],
  [["a", "a", "a"], "below-threshold"],
  [["a", "", ""], "below-threshold"],
  [["a", "a", "b"], "recommended"],
])("seen in the sessions %j, a gap is %s", (sessions, status) => {
  const root = scratchFolder();
  observe(root, sessions);
  use(root, "write release notes", { session_id: "c" });
  expect(analyzeGaps(root, 3)).toMatchObject([{ count: sessions.length, status, route: "project-docs" }]);
});

test("a second project makes it a candidate for the registry, whatever the spelling", () => {
  const [root, other] = [scratchFolder(), scratchFolder()];
  observe(root, "aa");
  observe(other, "b", "Writing the release-notes");
  observe(other, "bcd", "only over there");
  expect(analyzeGaps(root, 3)).toMatchObject([
    { count: 3, route: "registry", status: "recommended", projects: [basename(root), basename(other)] },
  ]);
});

test("config sets the threshold", async () => {
  const cwd = scratchFolder({ ".config/session-audit/config.yml": "gaps:\n  recurrenceCount: 2\n" });
  observe(cwd, "ab");
  expect((await cli(["gaps", "analyze"], { cwd })).stdout).toMatch(/write release notes +2 +2 .* recommended/);
});

test("a dismissal holds until the gap is observed again", async () => {
  const cwd = scratchRepository();
  observe(cwd, "abc");
  expect((await cli(["gaps", "dismiss", "release"], { cwd })).stderr).toContain('Did you mean "write release notes"?');
  await cli(["gaps", "dismiss", "Write release notes"], { cwd });
  expect(await recommend(cwd, ["--apply"])).toEqual([]);
  expect(git(cwd, "status", "--porcelain")).toBe("");
  observe(cwd, "d");
  expect(await recommend(cwd)).toMatchObject([{ count: 4 }]);
});

test("only --apply files a project's gap, and only once", async () => {
  const cwd = scratchRepository();
  observe(cwd, "abc");
  expect(await recommend(cwd)).toMatchObject([{ status: "recommended" }]);
  expect(git(cwd, "status", "--porcelain")).toBe("");
  await Promise.all([recommend(cwd, ["--apply"]), recommend(cwd, ["--apply"])]);
  observe(cwd, "d");
  expect(await recommend(cwd, ["--apply"])).toEqual([]);
  const backlog = readFileSync(join(cwd, "docs/BACKLOG.md"), "utf8");
  expect(backlog.match(/\[authoring-gap\] write release notes/g)).toHaveLength(1);
  expect(backlog).toContain("skill-creator");
});

test("a gap of several projects is one issue in the configurator's repository", async () => {
  const labels = ["status:needs-review", "type:chore", "authoring-gap"];
  const github = await startGitHub({ "me/agent-config": { labels, private: false } });
  inHome({ ".config/session-audit/config.yml": "configurator:\n  repo: me/agent-config\n" });
  const [cwd, other] = [scratchRepository(), scratchRepository()];
  observe(cwd, "ab", "page @oncall");
  observe(other, "c", "page @oncall");
  expect(await recommend(cwd, ["--apply"], github.env)).toMatchObject([{ status: "filed", ref: "#128" }]);
  expect(await recommend(other, ["--apply"], github.env)).toEqual([]);
  expect(github.issues).toMatchObject([
    { labels: expect.arrayContaining(labels), body: expect.stringContaining("skill-creator") },
  ]);
  expect(JSON.stringify(github.issues)).not.toMatch(new RegExp(`@oncall|${basename(other)}`));
});
