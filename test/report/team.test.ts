import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { changeChoices } from "../../src/config/choices.ts";
import { buildReport } from "../../src/report/build.ts";
import { exportCounts } from "../../src/report/team/export.ts";
import { mergeExports } from "../../src/report/team/merge.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import { bash, compaction, edit, instructions, say, tool, user } from "../support/transcript.ts";
import { dayAt, installs, NO_NPM, pathOf, session } from "./support.ts";

const BEFORE = `${NO_NPM}- Never edit \`dist/\`.\n- Never force push.\n`;
const AFTER = "- Never edit `dist/`.\n- Never use npm; use pnpm.\n";
const lapse = [user("add zod"), bash("npm install zod")];

const merge = (files, selection = {}) => mergeExports(files, selection, () => undefined);
const exported = async (cwd, request) =>
  (await exportCounts(join(scratchFolder(), "counts.json"), { cwd, ...request })).export;

/** Without what only a transcript can give, or only a merge. */
function counts(report) {
  const apart = ["project", "moments", "by_source", "export_count"];
  return JSON.parse(JSON.stringify(report, (key, value) => (apart.includes(key) ? undefined : value)));
}

it("eight homes' exports give the report on all their transcripts", { timeout: 120_000 }, async () => {
  const cwd = scratchFolder({ "CLAUDE.md": AFTER });
  const homes = Array.from({ length: 8 }, () => scratchFolder());
  const give = (home, path) => {
    mkdirSync(join(home, ".claude/projects/app"), { recursive: true });
    copyFileSync(path, join(home, ".claude/projects/app", basename(path)));
  };
  for (let day = 0; day < 48; day += 1) {
    const [rules, broken] = day < 24 ? [BEFORE, 2 + (day % 3)] : [AFTER, Number(day % 5 === 0)];
    give(homes[day % 8], installs(`s${day}`, cwd, { rules, day, broken, model: `claude-${day % 3}` }));
  }
  const record = instructions([{ path: join(cwd, "CLAUDE.md"), type: "Project", content: AFTER }]);
  const steps = [record, ...lapse, compaction("so far"), edit("dist/a.js"), bash("ls", { failed: true })];
  give(homes[0], session("parent", cwd, steps, { start: dayAt(50) }));
  give(homes[1], session("parent", cwd, [...steps, ...lapse], { start: dayAt(50), path: pathOf("fork") }));
  give(homes[2], pathOf("s3"));

  const folder = scratchFolder();
  for (const [index, HOME] of homes.entries()) {
    const args = ["report", "--export", join(folder, `${index}.json`), ...(index === 0 ? ["--name", "ci"] : [])];
    expect(await cli(args, { cwd, env: { HOME } })).toMatchObject({ code: 0, stderr: "" });
  }
  for (const flags of [[], ["--since", "2026-01-10", "--until", "2026-02-10"], ["--rule", "use-pnpm"]]) {
    const merged = (await cli(["report", "--json", ...flags, "--from", folder])).json();
    expect(counts(merged)).toEqual(counts((await cli(["report", "--json", ...flags], { cwd })).json()));
  }
  const { session_count, rules, total } = merge([folder]);
  expect(session_count).toBe(50);
  expect(rules).toMatchObject([{ changes: [{ verdict: "better" }] }, { broken: 1 }, { deleted: true }]);
  expect(total.by_source.map(({ source }) => source).sort()).toEqual([..."1234567", "ci"]);
  expect(total.by_source.reduce((sum, { broken }) => sum + broken, 0)).toBe(total.broken);
  expect((await cli(["report", "--from", folder])).stdout).toMatch(
    /^8 exports: 50 sessions[\s\S]*Sources[\s\S]*\n {2}ci +7 /,
  );
});

it("an export holds no word of a transcript, no personal rule and no name", async () => {
  const cwd = scratchFolder({ "CLAUDE.md": BEFORE, "CLAUDE.local.md": "- Never run `marzipan-local`.\n" });
  writeFiles(process.env.HOME, {
    ".claude/CLAUDE.md": "- Never run `marzipan-own`.\n",
    ".config/session-audit/config.yml": "checks: [{ id: marzipan-check, kind: forbidden-command, commands: [ls] }]",
  });
  const steps = [
    user("marzipan please"),
    say("marzipan it is"),
    bash("npm install marzipan", { out: "marzipan" }),
    ...["marzipan-own", "marzipan-local", "ls"].map((line) => bash(line)),
    edit("dist/marzipan.js", "marzipan", "marzipan too"),
    tool("mcp__marzipan__bake", {}, { failed: true }),
    tool("Skill", { skill: "marzipan" }),
  ];
  session("marzipan", cwd, steps, { branch: "marzipan", model: "arn:aws:bedrock:marzipan/claude-x" });
  expect((await buildReport({ cwd })).total.broken).toBe(5);
  const path = await exported(cwd);
  const text = readFileSync(path, "utf8");
  for (const word of ["marzipan", "install", basename(cwd), basename(process.env.HOME), '"name"'])
    expect(text).not.toContain(word);
  expect(merge([path]).total).toMatchObject({ broken: 2, by_model: [{ model: "claude-x" }] });
});

it.each([
  ["in the same words", "- Never run `git reset --hard`.\n", "- Never run `git reset --hard`.\n"],
  ["in other words", "- Do not use `git reset --hard`.\n", "- Never run `git reset --hard`.\n"],
  ["as a built-in", "- Do not commit unless I ask.\n", "- Never commit unless I ask.\n"],
])("a project's rule is counted where the user has it too, %s", async (_, own, projects) => {
  const cwd = scratchFolder({ "CLAUDE.md": projects });
  writeFiles(process.env.HOME, { ".claude/CLAUDE.md": own });
  const steps = [user("fix the footer"), edit("a.ts"), bash("git reset --hard"), bash("git commit -m x")];
  session("a", cwd, steps);
  const mine = await exported(cwd);
  expect(merge([mine]).rules).toMatchObject([{ text: projects.slice(2, -1), path: "CLAUDE.md", broken: 1 }]);

  writeFiles(process.env.HOME, { ".claude/CLAUDE.md": "" });
  const path = session("b", cwd, steps, { path: join(scratchFolder(), "b.jsonl") });
  const theirs = await exported(cwd, { transcripts: dirname(path) });
  expect(merge([mine, theirs]).rules).toMatchObject([{ broken: 2, versions: [{}], changes: [] }]);
});

describe("a session that is exported twice counts once", () => {
  it("at its fullest, whichever export is newer", async () => {
    const cwd = scratchFolder({ "CLAUDE.md": NO_NPM });
    const steps = [lapse, [...lapse, bash("npm ci"), ...lapse], lapse];
    const files = [];
    for (const each of steps) {
      const path = session("a", cwd, each, { path: join(scratchFolder(), "a.jsonl") });
      files.push(await exported(cwd, { transcripts: dirname(path) }));
    }
    expect(merge(files)).toMatchObject({ session_count: 1, rules: [{ broken: 3, sessions: 1, sessions_broken: 1 }] });
  });

  it("less what was dismissed in between", async () => {
    const cwd = scratchFolder({ "CLAUDE.md": NO_NPM });
    session("a", cwd, lapse);
    const first = await exported(cwd);
    const [{ key }] = (await buildReport({ cwd })).rules[0].moments;
    await changeChoices(cwd, ({ dismissals }) => void dismissals.push({ finding: key, reason: "asked", time: "" }));
    expect(merge([first, await exported(cwd)])).toMatchObject({ session_count: 1, total: { applied: 1, broken: 0 } });
  });

  it("where each export has one of its days", async () => {
    const cwd = scratchFolder({ "CLAUDE.md": NO_NPM });
    session("a", cwd, [...lapse, ...lapse], { start: "2026-03-01T23:59:57Z" });
    const files = [await exported(cwd, { until: "2026-03-01" }), await exported(cwd, { since: "2026-03-02" })];
    expect(files.map((file) => merge([file]).total.broken)).toEqual([1, 1]);
    expect(merge(files)).toMatchObject({ session_count: 1, total: { broken: 2 } });
  });
});

describe("an export that was saved again", () => {
  async function saved(change) {
    const cwd = scratchFolder({ "CLAUDE.md": NO_NPM });
    session("a", cwd, lapse);
    const path = await exported(cwd);
    writeFileSync(path, change(readFileSync(path, "utf8")));
    return () => merge([path]);
  }

  it.each([
    [
      "indented, with CRLF and a BOM",
      (text) => `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll("\n", "\r\n")}`,
    ],
    ["as UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("%s is read", async (_, change) => expect((await saved(change))().total.broken).toBe(1));

  it.each([
    ["cut short", (text) => text.slice(0, -20)],
    ["not an export", () => '{"session_count":1}'],
    ["newer session-audit", (text) => text.replace('"v":1', '"v":2')],
    ["days.0", (text) => text.replace("2026-03-01", "2026-13-45")],
    ["stands for nothing", (text) => text.replace('"list":0', '"list":7')],
    ["cannot be right", (text) => text.replace("[0,1,1]]", "[0,1,2]]")],
  ])("is refused: %s", async (cause, change) => expect(await saved(change)).toThrow(cause));
});
