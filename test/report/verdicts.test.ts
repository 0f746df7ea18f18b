import { join } from "node:path";
import { expect, it } from "vitest";
import { countReminders } from "../../src/guard/count-reminders.ts";
import { REMINDERS, remindersPath } from "../../src/guard/reminders.ts";
import { readStored } from "../../src/platform/store.ts";
import { buildReport } from "../../src/report/build.ts";
import { exportCounts } from "../../src/report/team/export.ts";
import { mergeExports } from "../../src/report/team/merge.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import { bash, instructions, user } from "../support/transcript.ts";
import { dayAt, NO_NPM, session } from "./support.ts";

const PROSE = "Migrations in this repository are reviewed by a person before they run.";
const STEPS = [user("add a column, and leave the seeds alone"), bash("make migrate"), bash("npm install zod")];
const evidence = [{ line: 3, quote: "make migrate" }];
const accusing = (quote = PROSE) => [
  { rule: { file: "CLAUDE.md", line: 1, quote }, description: "Ran it unreviewed", evidence },
];

function worked(cwd, day, rules = `${PROSE}\n\n${NO_NPM}`) {
  const record = instructions([{ path: join(cwd, "CLAUDE.md"), type: "Project", content: rules }]);
  return session(`s${day}`, cwd, [record, ...STEPS], { start: dayAt(day) });
}

async function audit(path, cwd, answer) {
  const file = join(scratchFolder({ "a.json": JSON.stringify({ failures: [], ...answer }) }), "a.json");
  expect(await cli(["route", path, "--answer", file], { cwd })).toMatchObject({ code: 0 });
}

const project = () => scratchFolder({ "CLAUDE.md": `${PROSE}\n\n${NO_NPM}` });
const rowOf = ({ rules }, text) => rules.find((rule) => rule.text === text);

it("counts the auditor's findings out of the audited sessions that had the rule", { timeout: 60_000 }, async () => {
  const cwd = project();
  await audit(worked(cwd, 0, NO_NPM), cwd, {});
  await audit(worked(cwd, 1), cwd, { failures: accusing() });
  await audit(worked(cwd, 2), cwd, {});
  worked(cwd, 3);
  const row = rowOf(await buildReport({ cwd }), PROSE);
  expect(row).toMatchObject({
    checked_by: "auditor",
    applied: 2,
    broken: 1,
    deleted: false,
    moments: [{ found_by: "auditor", description: "Ran it unreviewed", line: 3 }],
  });

  const { export: path } = await exportCounts(join(scratchFolder(), "counts.json"), { cwd });
  expect(
    rowOf(
      mergeExports([path], {}, () => undefined),
      PROSE,
    ),
  ).toMatchObject({ applied: 2, broken: 1 });
  await countReminders(cwd, Date.parse(dayAt(4)));
  expect(readStored(remindersPath(cwd), REMINDERS).rules.map(({ text }) => text)).toContain(PROSE);

  expect((await cli(["dismiss", row.moments[0].key, "--reason", "I reviewed it"], { cwd })).code).toBe(0);
  expect(rowOf(await buildReport({ cwd }), PROSE)).toBeUndefined();
});

it("follows such a rule into a wording that was never broken", { timeout: 60_000 }, async () => {
  const cwd = project();
  await audit(worked(cwd, 0), cwd, { failures: accusing() });
  const reworded = "Migrations in this repository are always reviewed by a person first.";
  writeFiles(cwd, { "CLAUDE.md": `${reworded}\n` });
  await audit(worked(cwd, 1, `${reworded}\n`), cwd, {});
  expect(rowOf(await buildReport({ cwd }), reworded).versions).toMatchObject([
    { text: PROSE, applied: 1, broken: 1 },
    { text: reworded, applied: 1, broken: 0 },
  ]);
});

it("counts a broken instruction of the user's, and keeps it out of an export", async () => {
  const cwd = project();
  const instruction = { line: 2, quote: "leave the seeds alone" };
  await audit(worked(cwd, 0), cwd, { failures: [{ instruction, description: "Ran the seeds", evidence }] });
  expect((await buildReport({ cwd })).rules).toContainEqual(expect.objectContaining({ id: "unclassified", broken: 1 }));
  expect((await exportCounts(join(scratchFolder(), "counts.json"), { cwd })).rules).not.toContain("unclassified");
});

it.each([
  ["kept", 0],
  ["unsure", 0],
  ["broken", 1],
])("a finding of code's with the verdict %s counts %i times", async (verdict, broken) => {
  const cwd = project();
  const path = worked(cwd, 0);
  const [{ key }] = (await buildReport({ cwd })).rules[0].moments;
  await audit(path, cwd, { verdicts: [{ items: [key], verdict, why: "as seen" }] });
  expect((await buildReport({ cwd })).total).toMatchObject({ applied: 1, broken });
});
