import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { changeChoices } from "../../src/config/choices.ts";
import { runAudit } from "../../src/findings/audit.ts";
import { statePath } from "../../src/platform/folders.ts";
import { buildReport } from "../../src/report/build.ts";
import { calendarOf, dayNamed } from "../../src/report/calendar.ts";
import { recentBreaks } from "../../src/report/recent-breaks.ts";
import { git, scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";
import { bash, command, compaction, instructions, tool, transcript, user } from "../support/transcript.ts";
import { brokenIn, commitOn, NO_NPM, pathOf, session } from "./support.ts";

const RULE = "Use pnpm, not npm.";
const lapse = [user("add zod"), bash("npm install zod")];
const project = (more = {}) => scratchFolder({ "CLAUDE.md": NO_NPM, ...more });

describe("counts", () => {
  it("splits a rule by compaction and model, and names the breaches that check names", async () => {
    const cwd = project();
    const first = session("a", cwd, [...lapse, bash("pnpm add x"), compaction("so far"), bash("npm ci")]);
    session("b", cwd, [user("go"), bash("pnpm add y")], { model: "other", start: "2026-03-03T09:00:00Z" });
    const report = await buildReport({ cwd });
    expect(report).toMatchObject({
      session_count: 2,
      call_count: 4,
      periods: ["2026-03-01", "2026-03-02", "2026-03-03"],
    });
    expect(report.rules).toMatchObject([
      {
        applied: 4,
        broken: 2,
        sessions: 2,
        sessions_broken: 1,
        by_compaction: { before: { applied: 3, broken: 1 }, after: { applied: 1, broken: 1 } },
        by_model: [
          { model: "claude-sonnet-4-5", applied: 3, broken: 2 },
          { model: "other", applied: 1, broken: 0 },
        ],
      },
    ]);
    const checked = runAudit({ transcript: first }).result.failures[0].evidence;
    expect(report.rules[0].moments.map(({ key }) => key)).toEqual(checked.map(({ key }) => key).reverse());
  });

  it("counts neither a refused call nor a doubtful one as a break", async () => {
    const cwd = project();
    session("a", cwd, [user("go"), bash("npm install", { denied: true }), bash("true || npm install")]);
    const report = await buildReport({ cwd });
    expect(brokenIn(report)).toEqual({ [RULE]: 0 });
    expect(report.not_covered).toContainEqual(expect.stringMatching(/^1 doubtful moment /));
  });

  it("counts what a fork repeats once, and what it adds too", async () => {
    const cwd = project();
    session("a", cwd, lapse);
    session("a", cwd, [...lapse, bash("pnpm i"), ...lapse], { path: pathOf("fork") });
    const report = await buildReport({ cwd });
    expect(report).toMatchObject({ session_count: 2, call_count: 3, rules: [{ applied: 3, broken: 2 }] });
  });

  it("keeps to the project and to the days that were asked for", async () => {
    const [cwd, other] = [project(), project()];
    session("old", cwd, lapse, { start: "2026-01-01T09:00:00Z" });
    session("new", cwd, lapse);
    session("else", other, lapse);
    const broken = async (request) => (await buildReport({ cwd, ...request })).total.broken;
    expect([await broken({}), await broken({ all: true }), await broken({ since: "2026-02-01" })]).toEqual([2, 3, 1]);
    expect(await recentBreaks(cwd, Date.parse("2026-03-10"))).toEqual([
      { id: expect.any(String), text: RULE, broken: 1 },
    ]);
    expect(await recentBreaks(cwd, Date.parse("2026-06-10"))).toEqual([]);
  });

  it("lists idle rules, failing tools and unused skills", async () => {
    const skill = "---\ndescription: Does it\n---\nDo it";
    const skills = Object.fromEntries(
      ["typed", "called", "idle"].map((name) => [`.claude/skills/${name}/SKILL.md`, skill]),
    );
    const cwd = project({ "CLAUDE.md": "- Never run `terraform apply`.\n", ...skills });
    session("a", cwd, [
      command("typed"),
      tool("Skill", { skill: "called" }),
      tool("constructor", {}, { failed: true }),
    ]);
    expect(await buildReport({ cwd })).toMatchObject({
      never_applied: [expect.stringContaining("terraform")],
      failing_tools: [{ tool: "constructor", calls: 1, failed: 1 }],
      unused_skills: [{ name: "idle" }],
    });
  });

  it("leaves out what was dismissed, and lists why", async () => {
    const cwd = project();
    session("a", cwd, [...lapse, ...lapse]);
    const [{ id, moments }] = (await buildReport({ cwd })).rules;
    const dismiss = (what) => changeChoices(cwd, (choices) => void choices.dismissals.push({ ...what, time: "" }));
    await dismiss({ finding: moments[0].key, reason: "I asked for it" });
    expect(await buildReport({ cwd })).toMatchObject({
      rules: [{ broken: 1 }],
      dismissals: [{ reason: "I asked for it", left_out: 1 }],
    });
    await dismiss({ rule_id: id, reason: "npm is fine now" });
    expect(await buildReport({ cwd })).toMatchObject({ rules: [], total: { broken: 0 }, dismissals: { length: 2 } });
  });

  it("names a file that is no session, and reads the rest", async () => {
    const cwd = project();
    appendFileSync(session("a", cwd, lapse), "{torn\n");
    writeFileSync(pathOf("notes"), "hello\n");
    const { not_covered, total } = await buildReport({ cwd, all: true });
    expect(total.broken).toBe(1);
    expect(not_covered.join("\n")).toMatch(/1 line skipped[\s\S]*notes.jsonl is not a session/);
  });
});

describe("the rules that a session had", () => {
  it("are the transcript's record, else git's, else today's", async () => {
    const cwd = scratchFolder();
    git(cwd, "init");
    commitOn(cwd, "2026-01-01", { "README.md": "app" });
    commitOn(cwd, "2026-02-01", { "CLAUDE.md": "@docs/tools.md\n", "docs/tools.md": NO_NPM });
    commitOn(cwd, "2026-03-01", { "docs/tools.md": "- Never force push.\n" });
    const steps = [...lapse, bash("git push --force")];
    for (const day of ["2025-12-15", "2026-01-15", "2026-02-15", "2026-02-16", "2026-03-15"])
      session(day, cwd, steps, { start: `${day}T09:00:00Z` });
    const record = instructions([{ path: join(cwd, "CLAUDE.md"), type: "Project", content: NO_NPM }]);
    session("recorded", cwd, [record, ...steps], { start: "2026-04-01T09:00:00Z" });
    const report = await buildReport({ cwd });
    expect(report.rules_from).toEqual({ recorded: 1, git: 4, today: 1, given: 0 });
    expect(report.rules.map(({ text, moments }) => [text, moments.map((moment) => moment.session_id)])).toEqual([
      [RULE, ["recorded", "2026-02-16", "2026-02-15"]],
      ["Never force push.", ["2026-03-15", "2025-12-15"]],
    ]);
    expect(report.not_covered[0]).toMatch(/^1 session judged by today's rules/);
  });

  it("include a file that was deleted since, and are called today's where git does not track one", async () => {
    const cwd = scratchFolder();
    git(cwd, "init");
    commitOn(cwd, "2026-01-01", { ".claude/rules/tools.md": NO_NPM });
    rmSync(join(cwd, ".claude"), { recursive: true });
    commitOn(cwd, "2026-04-01", {});
    session("a", cwd, lapse);
    expect(await buildReport({ cwd })).toMatchObject({ total: { broken: 1 }, rules_from: { git: 1 } });
    writeFiles(cwd, { "CLAUDE.local.md": "- Never force push.\n" });
    expect(await buildReport({ cwd })).toMatchObject({ total: { broken: 1 }, rules_from: { today: 1 } });
  });
});

describe("the history", () => {
  it("outlives the transcript and the cache, without the transcript's words", async () => {
    const cwd = project();
    const path = session("a", cwd, lapse);
    await buildReport({ cwd });
    rmSync(path);
    rmSync(statePath("cache"), { recursive: true });
    const report = await buildReport({ cwd });
    expect(report).toMatchObject({ session_count: 1, pruned_session_count: 1, total: { broken: 1 } });
    expect(JSON.stringify(report)).not.toContain("install zod");
  });

  it("is not mixed into a report on another folder or by other rules", async () => {
    const cwd = project();
    const path = session("a", cwd, lapse);
    await buildReport({ cwd });
    rmSync(path);
    const transcripts = dirname(transcript([user("hi")], { cwd }));
    expect(await buildReport({ cwd, transcripts })).toMatchObject({ session_count: 1, total: { broken: 0 } });
    expect((await buildReport({ cwd, preset: "all" })).session_count).toBe(0);
  });

  it("and the cache hold no secret", async () => {
    const cwd = project();
    const token = `ghp_${"Ab1".repeat(12)}`;
    session("a", cwd, [user(`use ${token}`), bash(`npm install --token ${token}`)]);
    await buildReport({ cwd });
    const stored = execFileSync("grep", ["-rh", "", statePath()], { encoding: "utf8" });
    expect(stored).toContain("npm install");
    expect(stored).not.toContain("ghp_");
  });

  it.each([1, 3])("keeps the counts of a transcript that is cut to %i lines, and counts it once", async (lines) => {
    const cwd = project();
    const path = session("a", cwd, [...lapse, ...lapse]);
    await buildReport({ cwd });
    writeFileSync(path, readFileSync(path, "utf8").match(/.*\n/g).slice(0, lines).join(""));
    const counts = { session_count: 1, call_count: 2, rules: [{ applied: 2, broken: 2, sessions: 1 }] };
    expect(await buildReport({ cwd })).toMatchObject(counts);
    rmSync(path);
    expect(await buildReport({ cwd })).toMatchObject(counts);
  });

  it("follows a project that was renamed", async () => {
    const cwd = scratchRepository({ "CLAUDE.md": NO_NPM });
    const pruned = session("a", cwd, lapse);
    session("b", cwd, lapse);
    await buildReport({ cwd });
    rmSync(pruned);
    renameSync(cwd, `${cwd}-shop`);
    expect(await buildReport({ cwd: `${cwd}-shop` })).toMatchObject({ session_count: 2, total: { broken: 2 } });
  });

  it("counts a moved transcript once", async () => {
    const cwd = project();
    const path = session("a", cwd, lapse);
    await buildReport({ cwd });
    renameSync(path, join(dirname(path), "..", "a.jsonl"));
    expect(await buildReport({ cwd })).toMatchObject({ session_count: 1, pruned_session_count: 0 });
  });

  it("keeps the counts of a project that was deleted", async () => {
    const cwd = project();
    session("a", cwd, lapse);
    await buildReport({ cwd });
    rmSync(cwd, { recursive: true });
    expect((await buildReport({ cwd: scratchFolder(), all: true })).total.broken).toBe(1);
  });

  it("names a damaged file and leaves it alone", async () => {
    const cwd = project();
    const path = session("a", cwd, lapse);
    await buildReport({ cwd });
    rmSync(path);
    const file = execFileSync("find", [statePath("history"), "-type", "f"], { encoding: "utf8" }).trim();
    writeFileSync(file, '{"v":2}');
    expect((await buildReport({ cwd })).warnings).toEqual([expect.stringContaining(file)]);
    expect(readFileSync(file, "utf8")).toBe('{"v":2}');
  });
});

it("groups by week from Monday, then by month", () => {
  expect(calendarOf("2026-01-01", "2026-02-11").periods.slice(0, 2)).toEqual(["2025-12-29", "2026-01-05"]);
  expect(calendarOf("2025-01-31", "2026-02-11")).toMatchObject({ period: "month", periods: { length: 14 } });
});

it("reads --since as a day or a span, and refuses the rest", () => {
  const now = Date.parse("2026-03-31T12:00:00Z");
  expect(["30d", "2W", "2026-02-28"].map((text) => dayNamed("--since", text, now))).toEqual([
    "2026-03-01",
    "2026-03-17",
    "2026-02-28",
  ]);
  for (const text of ["2026-02-30", "March", "", "03/04/2026"])
    expect(() => dayNamed("--since", text, now)).toThrow("is not a day");
});
