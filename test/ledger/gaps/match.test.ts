import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { coveringWords } from "../../../src/ledger/gaps/covers.ts";
import { claude } from "../../support/host.ts";
import { cli } from "../../support/run.ts";
import { scratchFolder, scratchRepository } from "../../support/scratch.ts";
import { described, inHome, marketplaceFiles } from "../support.ts";

const PDF = "Extract text and tables from PDF documents, and fill in forms. Do not use for scanned invoice images.";
const ITEMS = [
  { name: "docs:pdf", description: PDF },
  { name: "code-review", description: "Use when the user wants a change checked for bugs" },
  { name: "schema-helper", description: "Write and run database migrations for Postgres, with rollback" },
];
const TASK = "extract the tables from this PDF";
const REGISTRY = {
  ".claude/registry/skills/pdf/SKILL.md": described("pdf", PDF),
  ".claude/registry/skills/pdf/tool.py": "pass\n",
};
const match = (cwd, ...more) => cli(["gaps", "match", "--task", TASK, ...more], { cwd });

test.each([
  [TASK, ["docs:pdf"]],
  ["Filling PDFs", ["docs:pdf"]],
  ["review my code", ["code-review"]],
  ["migrate the Postgres database", ["schema-helper"]],
  ["rename pdf.ts", []],
  ["crop the scanned invoice images", []],
  ["fix the bug that the user wants checked", []],
  ["extract this function and add text to the table header of the login page component", []],
  ["write and run a check", []],
  ["rename src/pdf/tables/index.ts", []],
  ["the login page crashes after a redirect when the session cookie expires, see the text in the PDF", []],
  ["?!", []],
])("%j is covered by %j", (task, expected) => {
  expect(ITEMS.filter((item) => coveringWords(task, item).length > 0).map(({ name }) => name)).toEqual(expected);
});

test("a registry item is a gap until the printed command has added it", async () => {
  inHome(REGISTRY);
  const cwd = scratchFolder();
  const found = await match(cwd);
  expect(found).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/\n {2}session-audit gaps add skill\/pdf\nL1 ask/),
  });
  expect(await cli(["gaps", "add", "skill/pdf"], { cwd })).toMatchObject({ code: 0 });
  expect(readFileSync(join(cwd, ".claude/skills/pdf/tool.py"), "utf8")).toBe("pass\n");
  expect(await match(cwd)).toMatchObject({ code: 0, stdout: "No gap: the task is covered by pdf.\n" });
  expect((await cli(["gaps", "add", "skill/pdf"], { cwd })).stderr).toContain("is there already");
  expect((await cli(["gaps", "add", "skill/pfd"], { cwd })).stderr).toContain("Did you mean skill/pdf?");
});

test("an item in the manifest is no gap", async () => {
  inHome({ ...REGISTRY, ".claude/provisions/_default.json": '{ "skills": ["pdf"] }' });
  expect(await match(scratchFolder())).toMatchObject({ code: 0 });
});

test("the printed command installs or enables a plugin in the real host", async () => {
  const cwd = scratchRepository();
  const market = scratchFolder(marketplaceFiles({ docs: { "skills/pdf/SKILL.md": described("pdf", PDF) } }));
  await claude(["plugin", "marketplace", "add", market]);
  for (const verb of ["install", "enable"]) {
    const [{ command }] = (await match(cwd, "--json")).json().matches;
    expect(command).toBe(`claude plugin ${verb} docs@market --scope local`);
    expect(await claude(command.split(" ").slice(1), { cwd })).toMatchObject({ code: 0 });
    expect(await match(cwd)).toMatchObject({ code: 0 });
    await claude(["plugin", "disable", "docs@market", "--scope", "local"], { cwd });
  }
});

test("the user sets the automation level, and a repository cannot", async () => {
  inHome({ ...REGISTRY, ".config/session-audit/config.yml": "gaps:\n  automationLevel: 2\n" });
  const cwd = scratchFolder({ ".config/session-audit/config.yml": "gaps:\n  automationLevel: 3\n" });
  expect((await match(cwd, "--json")).json()).toMatchObject({ level: "L2", action: "confirm" });
  expect((await match(cwd, "--json", "--level", "4")).json()).toMatchObject({ level: "L3", action: "auto" });
});

test("a name that a shell would act on is never offered", async () => {
  inHome({ ".claude/registry/skills/pdf; tables/SKILL.md": described("pdf", PDF) });
  expect(await match(scratchFolder())).toMatchObject({ code: 0 });
});

test.each([[[]], [["--task", " "]]])("%j is wrong usage", async (args) => {
  expect(await cli(["gaps", "match", ...args])).toMatchObject({ code: 2 });
});
