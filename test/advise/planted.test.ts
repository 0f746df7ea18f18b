// Each kind of advice is planted beside a near miss. Anything more on a list fails as surely as anything less.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { changeChoices } from "../../src/config/choices.ts";
import { buildReport } from "../../src/report/build.ts";
import { ruleId } from "../../src/rulebook/ids.ts";
import { commitOn } from "../report/support.ts";
import { cli } from "../support/run.ts";
import { git, scratchFolder } from "../support/scratch.ts";
import { bash, edit, read, write } from "../support/transcript.ts";
import { adviceIn, corrected, gitApply, history, judged, notes, project, takeAll } from "./support.ts";

vi.setConfig({ testTimeout: 60_000 });

const filler = (topic) => `The ${topic} has grown over the years, and this paragraph tells how. `.repeat(14).trim();
const chapter = (title, ...names) => `## ${title}\n\n${filler("part")}\n\nIt has \`${names.join("`, `")}\`.\n`;
const at = (line, quote) => ({ file: "CLAUDE.md", line, quote });
const when = (holds, ...steps) => (holds ? steps : []);
const textOf = (cwd, path = "CLAUDE.md") => readFileSync(join(cwd, path), "utf8");
const listed = (cwd, { advice }) =>
  advice.map(({ kind, path, line }) => [kind, textOf(cwd, path).split("\n")[line - 1]]);

const RULES = `# App

- Never run \`git reset --hard\`.
- Never run \`git stash\`.
- Run \`make lint\` before committing.
- Use pnpm, not npm.
- Never run \`terraform apply\`.
- Never run \`kubectl delete\`.
- Answer in plain words.
- Indent with tabs.
- Indent with two spaces.
- Wrap prose at 80 columns.
- The seed data is in \`db/seed.sql\`.
- The build lands in \`out/app.js\`.

${chapter("Billing", "src/billing/tax.ts", "src/billing/invoice.ts")}
${chapter("Routes", "src/api/users.ts", "src/api/teams.ts")}
${chapter("Releasing", "shipit prepare", "shipit sign", "shipit upload")}
${chapter("Profiling", "flame record", "flame fold", "flame draw")}`;

async function plantedHistory() {
  const conflict = { kind: "conflict", why: "Tabs or spaces.", rewrite: "Indent with tabs, but for YAML." };
  const cwd = project({
    "CLAUDE.md": RULES,
    "db/seed.sql": "insert into users values (1);\n",
    ...notes(
      { ...conflict, ...at(10, "Indent with tabs"), other: at(11, "Indent with two spaces") },
      { ...conflict, ...at(12, "Wrap prose at 80"), other: at(40, "Words since deleted") },
    ),
  });
  git(cwd, "mv", "db/seed.sql", "db/fixtures.sql");
  commitOn(cwd, "2025-12-02", {});
  history(cwd, 12, (day) => [
    edit("src/api/users.ts"),
    ...when(day < 2, read("src/billing/tax.ts")),
    ...when(day === 5, bash("flame record app")),
    ...when(day >= 9, bash("git reset --hard")),
    ...when(day >= 10, bash("git stash"), bash("git stash")),
    ...when(day === 0, bash("make lint")),
    bash("git commit -m work"),
    bash("pnpm add zod"),
    ...when(day < 4, bash("terraform apply")),
    ...when(day < 2, bash("kubectl delete pod a")),
  ]);
  const { rules } = await buildReport({ cwd });
  const keysOf = (words) => rules.find(({ text }) => text.includes(words)).moments.map(({ key }) => key);
  const [overturned, ...dismissed] = [...keysOf("terraform").slice(1), ...keysOf("kubectl")];
  await changeChoices(cwd, ({ dismissals }) => {
    dismissals.push(...dismissed.map((finding) => ({ finding, reason: "a sandbox", time: "" })));
  });
  await judged(cwd, 2, { verdicts: { [overturned]: { rule: "x", verdict: "kept", why: "A test folder" } } });
  await corrected(cwd, 3, "no, quit adding emoji to the changelog", "Do not put emoji in changelog entries");
  await corrected(cwd, 7, "don't put emoji in the changelog", "Never put emoji in the changelog");
  await corrected(cwd, 4, "sort the imports", "Sort the imports");
  await corrected(cwd, 4, "sort the imports, I said", "Sort the imports");
  return cwd;
}

it("gives exactly the planted advice, changes nothing, and is settled by its patches", async () => {
  const cwd = await plantedHistory();
  const before = git(cwd, "status", "--porcelain");
  const result = (await cli(["advise", "--json"], { cwd })).json();
  expect(listed(cwd, result)).toEqual([
    ["recompile", "- Never run `terraform apply`."],
    ["guard", "- Never run `git reset --hard`."],
    ["drop", "- Run `make lint` before committing."],
    ["new-rule", ""],
    ["conflict", "- Indent with tabs."],
    ["stale", "- The seed data is in `db/seed.sql`."],
    ["move-to-paths", "## Billing"],
  ]);
  expect(result.left_out).toBe(1);
  expect(result.too_little_evidence).toEqual(
    expect.arrayContaining(["2 rules broken in fewer than 3 sessions.", "1 correction made in one session only."]),
  );
  const [recompile, guard] = result.advice;
  expect(recompile.evidence[0]).toBe("Of its 4 findings, you dismissed 2 and the auditor overturned 1.");
  expect(guard.evidence).toContain("Backtest: the guard would have stepped in 3 times in 12 sessions.");
  expect(git(cwd, "status", "--porcelain")).toBe(before);

  const ids = result.advice.flatMap(({ id, patch }) => (patch ? id : []));
  gitApply(cwd, (await cli(["advise", "--patch", ...ids], { cwd })).stdout);
  expect(await cli(guard.command.split(" ").slice(1), { cwd })).toMatchObject({ code: 0 });
  expect(textOf(cwd)).not.toMatch(/make lint|Billing/);
  for (const line of [
    "- Indent with tabs, but for YAML.\n",
    "`db/fixtures.sql`",
    "- Don't put emoji in the changelog.\n",
  ])
    expect(textOf(cwd)).toContain(line);
  expect(textOf(cwd, ".claude/rules/billing.md")).toMatch(
    /^---\npaths:\n {2}- "src\/billing\/\*\*"\n---\n\n## Billing/,
  );
  commitOn(cwd, "2026-02-01", {});
  expect(listed(cwd, await adviceIn(cwd))).toEqual([
    ["recompile", "- Never run `terraform apply`."],
    ["move-to-skill", "## Releasing"],
  ]);
});

it("gives a team what counts and files show, and says what they cannot", async () => {
  const cwd = await plantedHistory();
  const file = join(scratchFolder(), "counts.json");
  await cli(["report", "--export", file], { cwd });
  const result = (await cli(["advise", "--json", "--from", file], { cwd, env: { HOME: scratchFolder() } })).json();
  expect(listed(cwd, result)).toEqual([
    ["guard", "- Never run `git reset --hard`."],
    ["drop", "- Run `make lint` before committing."],
    ["conflict", "- Indent with tabs."],
    ["stale", "- The seed data is in `db/seed.sql`."],
  ]);
  expect(result.too_little_evidence.at(-1)).toMatch(/exports hold counts alone/);
});

it.each([
  ["one folder", () => "scripts", "exception", "- Never use `console.log`, except in `scripts/`.\n"],
  ["many folders", (day) => `tools${day}`, "guard", undefined],
])("breaks in %s", async (_, folderOn, kind, mended) => {
  const cwd = project({ "CLAUDE.md": "- Never use `console.log`.\n" });
  history(cwd, 6, (day) => [
    write(`${folderOn(day)}/job${day}.ts`, "console.log(1);"),
    ...["a", "b"].map((name) => write(`src/${name}${day}.ts`, "log(1);")),
  ]);
  expect((await adviceIn(cwd)).advice.map((item) => item.kind)).toEqual([kind]);
  if (!mended) return;
  await takeAll(cwd);
  expect(textOf(cwd)).toBe(mended);
});

it.each([
  ["npm publish", "exception"],
  ["npm install zod", "guard"],
])("breaks that are all `%s`", async (line, kind) => {
  const cwd = project({ "CLAUDE.md": "- Use pnpm, not npm.\n" });
  history(cwd, 6, () => [bash(line), bash("pnpm add a"), bash("pnpm add b")]);
  expect((await adviceIn(cwd)).advice.map((item) => item.kind)).toEqual([kind]);
});

it("takes no share of a ban that applies only where it is broken, and puts a conflict before its guard", async () => {
  const check = { id: "prefix", source: at(1, "Prefix git"), text: "Prefix git", kind: "pattern" };
  const conflict = { kind: "conflict", why: "", rewrite: "", ...at(1, "Prefix git"), other: at(2, "Type git bare") };
  const checks = [{ ...check, when: { is: "command", typed: "^git " }, finding: "No prefix" }];
  const cwd = project({
    "CLAUDE.md": "- Prefix git with `wrap`.\n- Type git bare in scripts.\n",
    ".config/session-audit/checks.yml": JSON.stringify({ checks, notes: [conflict] }),
  });
  history(cwd, 12, (day) => [bash("wrap git status"), ...when(day % 2, bash("git status"))]);
  const { advice } = await adviceIn(cwd);
  expect(advice.map(({ kind }) => kind)).toEqual(["guard", "conflict"]);
  expect(advice[0].evidence[0]).toBe("Broken 6 times, in 6 of 12 sessions.");
  expect(advice[0].evidence.at(-1)).toMatch(/settle that first/);
});

it("calls a rule not working where it is corrected again, unless it has been reworded since", async () => {
  const cwd = project({ "CLAUDE.md": "- Keep answers short.\n- Ask before adding a dependency, however small.\n" });
  history(cwd, 4, () => []);
  const rule = (text) => ({ id: ruleId(text), path: "CLAUDE.md" });
  for (const day of [0, 1]) {
    await corrected(cwd, day, "too long", "Answer in five lines at most", rule("Keep answers short."));
    await corrected(cwd, day + 2, "who said lodash?", "Ask first", rule("Ask before adding a dependency."));
  }
  expect(listed(cwd, await adviceIn(cwd))).toEqual([["not-working", "- Keep answers short."]]);
  await takeAll(cwd);
  expect(textOf(cwd)).toMatch(/^- Keep answers short\. Answer in five lines at most\.\n/);
  expect((await adviceIn(cwd)).advice).toEqual([]);
});

it.each([
  ["too few sessions", 9, chapter("Releasing", "shipit prepare", "shipit sign", "shipit upload")],
  ["a firm rule", 12, `${chapter("Releasing", "shipit prepare", "shipit sign", "shipit upload")}\nYou must sign it.\n`],
  ["nothing by which to tell its use", 12, `## Values\n\n${filler("team")}\n`],
  ["a drawn tree", 12, `## Map\n\n${filler("map")}\n\n\`\`\`\n├── one.ts\n├── two.ts\n└── three.ts\n\`\`\`\n`],
])("moves no section with %s", async (_, days, section) => {
  const cwd = project({ "CLAUDE.md": `# App\n\n${section}` });
  history(cwd, days, () => [edit("a.ts")]);
  expect((await adviceIn(cwd)).advice).toEqual([]);
});

it("moves a section only on sessions since it was written, and leaves other agents a pointer", async () => {
  const text = `# App\n\n${chapter("Releasing", "shipit prepare", "shipit sign", "shipit upload")}`;
  const cwd = project({ "AGENTS.md": text, "CLAUDE.md": "@AGENTS.md\n" });
  commitOn(cwd, "2026-01-08", { "AGENTS.md": `${text}\n${chapter("Profiling", "flame a", "flame b", "flame c")}` });
  history(cwd, 12, () => [edit("a.ts")]);
  expect(listed(cwd, await adviceIn(cwd))).toEqual([["move-to-skill", "## Releasing"]]);
  await takeAll(cwd);
  expect(textOf(cwd, "AGENTS.md")).toContain(
    "## Releasing\n\nSee `.claude/skills/releasing/SKILL.md`.\n\n## Profiling",
  );
  expect(textOf(cwd, ".claude/skills/releasing/SKILL.md")).toMatch(/^---\nname: releasing\ndescription: "Releasing/);
});
