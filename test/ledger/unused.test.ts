import { basename } from "node:path";
import { expect, test } from "vitest";
import { idleItems } from "../../src/ledger/idle.ts";
import { allInstalledItems } from "../../src/ledger/items/installed.ts";
import { query } from "../../src/ledger/query.ts";
import { unused, unusedReport } from "../../src/ledger/unused.ts";
import { claude, playTurn } from "../support/host.ts";
import { inOrder, startModel } from "../support/model.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, scratchRepository } from "../support/scratch.ts";
import { daysAgo, described, inHome, marketplaceFiles, names, use } from "./support.ts";

const skills = (...list) =>
  Object.fromEntries(list.map((name) => [`.claude/skills/${name}/SKILL.md`, described(name)]));

test("names installed items as the real host does, and understands their prefixes", async () => {
  const cwd = scratchRepository({
    ".claude/skills/folder/SKILL.md": described("other-name"),
    ".claude/commands/ops/ship.md": "Ship it",
    ".claude/agents/team/file.md": described("checker"),
    ".claude/agents/README.md": "Our agents",
  });
  inHome(skills("mine"));
  const market = scratchFolder(
    marketplaceFiles({
      wide: { "skills/go/SKILL.md": described("go"), "agents/sub/a.md": described("scout"), "commands/c.md": "Do" },
      near: { "skills/go/SKILL.md": described("go"), "skills/only/SKILL.md": described("only") },
      off: { "skills/dark/SKILL.md": described("dark") },
    }),
  );
  const steps = [
    `marketplace add ${market}`,
    "install wide@market",
    "install near@market --scope local",
    "install off@market",
    "disable off@market",
  ];
  for (const step of steps) await claude(["plugin", ...step.split(" ")], { cwd });
  const { events } = await playTurn("hello", { cwd, model: await startModel(inOrder()) });
  const { slash_commands, agents } = events.find(({ subtype }) => subtype === "init");

  const installed = names(allInstalledItems(cwd));
  expect(installed.toSorted()).toEqual([
    "checker",
    "folder",
    "mine",
    "near:go",
    "near:only",
    "ops:ship",
    "wide:c",
    "wide:go",
    "wide:sub:scout",
  ]);
  expect([...slash_commands, ...agents]).toEqual(expect.arrayContaining(installed));

  for (const name of ["other-name", "only", "near:only", "wide:go", "ops:ship"]) use(cwd, name);
  expect(names(unused(cwd)).sort()).toEqual(["checker", "near:go"]);
  expect(query(cwd)[0]).toMatchObject({ name: "near:only", count: 2 });
});

test("the project's manifest comes before the default one, and that before what is installed", () => {
  const root = scratchFolder(skills("installed"));
  use(root, "ops:deploy", { item_type: "command" });
  expect(names(unused(root))).toEqual(["installed"]);
  inHome({ ".claude/provisions/_default.json": '{ "agents": ["planner"] }' });
  expect(names(unused(root))).toEqual(["planner"]);
  inHome({ [`.claude/provisions/${basename(root)}.json`]: '\ufeff{ "skills": ["deploy", "lint"] }\r\n' });
  expect(names(unused(root))).toEqual(["lint"]);
});

test("a manifest's names match in any case and either form of an accent", () => {
  const root = scratchFolder();
  use(root, "déployer");
  inHome({ ".claude/provisions/_default.json": '{ "skills": ["De\u0301ployer", "cafe\u0301", "caf\u00e9"] }' });
  expect(names(unused(root))).toEqual(["caf\u00e9"]);
});

test.each([
  ['{ "skill": ["a"] }', "has the unknown key skill"],
  ['{ "skills": "a" }', "`skills` must be of type array"],
  ['{ "skills": ["a",] }', "is not JSON"],
])("the manifest %s is refused with its cause", async (text, cause) => {
  inHome({ ".claude/provisions/_default.json": text });
  expect(await cli(["ledger", "unused"], { cwd: scratchFolder() })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});

test("--universal adds the user's items, and the other projects that use them", () => {
  inHome(skills("shared", "idle"));
  const [root, other] = [scratchFolder(), scratchFolder()];
  use(other, "shared");
  expect(unused(root)).toEqual([]);
  expect(unused(root, { universal: true })).toMatchObject([
    { name: "shared", scope: "user", used_in: [basename(other)] },
    { name: "idle", scope: "user", used_in: [] },
  ]);
});

test("an item costs what its listed description does, however its front matter is written", () => {
  const long = "word ".repeat(70);
  const root = scratchFolder({
    ".claude/skills/aa/SKILL.md": described("aa", long) + "body ".repeat(1000),
    ".claude/skills/bb/SKILL.md": described("bb", `Use when: ${long.slice(10)}`).replaceAll("\n", "\r\n"),
    ".claude/skills/cc/skill.md": described("cc", `>\n  ${long}`),
    ".claude/skills/hidden/SKILL.md": described("hidden", long, "disable-model-invocation: true\n"),
  });
  expect(unused(root).map(({ name, tokens }) => `${name} ${tokens}`)).toEqual([
    "aa 102",
    "bb 102",
    "cc 102",
    "hidden 0",
  ]);
});

test("what a used item loads is used too", () => {
  const root = scratchFolder({
    ...skills("style", "idle"),
    ".claude/skills/audit/SKILL.md": described("audit", "Audits", "context: fork\nagent: checker\n"),
    ".claude/agents/checker.md": described("checker", "Checks", "skills:\n  - style\n"),
  });
  expect(names(idleItems(root, ["audit"]))).toEqual(["idle"]);
});

test("a ledger is too young until it has both days and sessions", async () => {
  const [root, quiet] = [scratchFolder(skills("idle")), scratchFolder()];
  for (const session_id of "abcde") use(root, "other", { session_id, ts: daysAgo(2) });
  expect((await cli(["ledger", "unused"], { cwd: root })).stdout).toContain("too young to judge");
  for (const project of [root, quiet]) use(project, "other", { session_id: "a", ts: daysAgo(20) });
  expect(unusedReport(root, {})).toMatchObject({ too_young: false, history: { days: 20, sessions: 5 } });
  expect(unusedReport(quiet, {}).too_young).toBe(true);
});
