import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { changeChoices } from "../../src/config/choices.ts";
import { guardChanges } from "../../src/config/guard-log.ts";
import { guardAtStart } from "../../src/guard/at-start.ts";
import { setGuard } from "../../src/guard/standing.ts";
import { buildReport } from "../../src/report/build.ts";
import { marksOf } from "../../src/report/marks.ts";
import { shareOfCalls } from "../../src/report/wording.ts";
import { ruleId } from "../../src/rulebook/ids.ts";
import { sectionsOf } from "../../src/rulebook/sections.ts";
import { cli } from "../support/run.ts";
import { git, scratchFolder, writeFiles } from "../support/scratch.ts";
import { bash, instructions, user } from "../support/transcript.ts";
import { commitOn, dayAt, installs, NO_NPM, session } from "./support.ts";

const REWORDED = "- Never use npm; use pnpm.\n";
const [OLD, NEW] = [NO_NPM, REWORDED].map((line) => line.slice(2, -1));
const lapse = [user("add zod"), bash("npm install zod")];

function days(cwd, from, count, options) {
  for (let day = from; day < from + count; day += 1) installs(`s${day}`, cwd, { day, ...options });
}

function reworded(sessionsAfter = 8) {
  const cwd = scratchFolder({ "CLAUDE.md": REWORDED });
  days(cwd, 0, 8, { broken: 3 });
  days(cwd, 8, sessionsAfter, { rules: REWORDED, broken: 0 });
  return cwd;
}

const rulesOf = async (cwd, more) => (await buildReport({ cwd, ...more })).rules;

describe("a reworded rule", () => {
  it("is one row with its versions, and is called better where it is", async () => {
    expect(await rulesOf(reworded())).toMatchObject([
      {
        id: ruleId(NEW),
        text: NEW,
        deleted: false,
        applied: 64,
        broken: 24,
        sessions: 16,
        trend: "falling",
        versions: [
          { text: OLD, from: "2026-01-01", applied: 32, broken: 24 },
          { text: NEW, from: "2026-01-09", applied: 32, broken: 0 },
        ],
        changes: [
          {
            kind: "edit",
            day: "2026-01-09",
            version: 1,
            same_check: true,
            verdict: "better",
            before: { interval: [expect.closeTo(0.55, 1), expect.closeTo(0.88, 1)] },
          },
        ],
      },
    ]);
  });

  it.each([0, 2])("is too early to judge after %i sessions", async (count) => {
    const [{ changes }] = await rulesOf(reworded(count));
    expect(changes).toMatchObject([{ verdict: "too-early", after: { sessions: count } }]);
    expect(changes[0].after.interval).toBeUndefined();
  });

  it("is followed through git, into another file and back to its first words", async () => {
    const cwd = scratchFolder();
    git(cwd, "init");
    commitOn(cwd, "2026-01-01", { "CLAUDE.md": NO_NPM });
    commitOn(cwd, "2026-02-01", { "CLAUDE.md": "", ".claude/rules/tools.md": REWORDED });
    commitOn(cwd, "2026-03-01", { ".claude/rules/tools.md": NO_NPM });
    for (const day of ["2025-12-01", "2026-01-15", "2026-02-15", "2026-03-15"])
      session(day, cwd, lapse, { start: `${day}T09:00:00Z` });
    expect(await rulesOf(cwd)).toMatchObject([
      {
        path: ".claude/rules/tools.md",
        versions: [
          { text: OLD, from: "2026-01-15" },
          { text: NEW, from: "2026-02-15" },
        ],
        changes: [
          { day: "2026-02-15", version: 1, before: { sessions: 1 } },
          { day: "2026-03-15", version: 0 },
        ],
      },
    ]);
  });

  it("is followed where the file changed under a session", async () => {
    const cwd = scratchFolder({ "CLAUDE.md": REWORDED });
    const record = (content) => instructions([{ path: join(cwd, "CLAUDE.md"), type: "Project", content }]);
    session("a", cwd, [record(NO_NPM), ...lapse, record(REWORDED), ...lapse]);
    expect(await rulesOf(cwd)).toMatchObject([
      {
        sessions: 1,
        versions: [
          { text: OLD, broken: 1 },
          { text: NEW, broken: 1 },
        ],
      },
    ]);
  });

  it("keeps its counts when each wording had its own compiled check", async () => {
    const compiled = (words) => {
      const text = `- ${words}\n`;
      const [{ hash }] = sectionsOf(text);
      const source = { file: "CLAUDE.md", line: 1, quote: words, passage: hash };
      const checks = [{ id: ruleId(words), kind: "forbidden-command", commands: ["npm install"], source }];
      return {
        "CLAUDE.md": text,
        ".config/session-audit/checks.yml": JSON.stringify({ checks, compiled: { "CLAUDE.md": [hash] } }),
      };
    };
    const [first, second] = [
      "Installing through npm upsets the lockfile.",
      "Installing through npm ruins the lockfile.",
    ];
    const cwd = scratchFolder();
    git(cwd, "init");
    commitOn(cwd, "2026-01-01", { "CLAUDE.md": `- ${first}\n` });
    session("before compiling", cwd, lapse, { start: "2026-01-05T09:00:00Z" });
    commitOn(cwd, "2026-01-10", compiled(first));
    expect(await rulesOf(cwd)).toMatchObject([{ broken: 1 }]);
    session("first", cwd, lapse, { start: "2026-01-15T09:00:00Z" });
    commitOn(cwd, "2026-02-01", compiled(second));
    session("second", cwd, lapse, { start: "2026-02-15T09:00:00Z" });
    expect(await rulesOf(cwd)).toMatchObject([
      {
        versions: [
          { text: first, broken: 2 },
          { text: second, broken: 1 },
        ],
      },
    ]);
  });

  it("is muted in all its wordings", async () => {
    const cwd = reworded(1);
    await changeChoices(cwd, ({ dismissals }) => void dismissals.push({ rule_id: ruleId(NEW), reason: "", time: "" }));
    expect(await buildReport({ cwd })).toMatchObject({ rules: [], dismissals: [{ left_out: 24 }] });
  });
});

it.each([
  ["Never run `git reset --hard`.", "Do not use `git reset --hard`.", 1],
  ["Never run `git reset --hard`.", "Never run `git reset --hard` or `git clean -fd`.", 1],
  ["Never run `git reset --hard`.", "Never run `git reset --hard` while others have work in the tree.", 1],
  ["Never run `git reset --hard`.", "Never run `git reset --soft`.", 2],
  ["Never run `git reset --hard`.", "Never run `git push --force`.", 2],
  ["Never edit `dist/`.", "Never edit `vendor/`.", 2],
  ["Run `pnpm test` before every commit.", "Run `pnpm lint` before every commit.", 2],
])("%s and then %s are %i rule(s)", async (first, second, count) => {
  const cwd = scratchFolder({ "CLAUDE.md": `- ${second}\n` });
  installs("a", cwd, { rules: `- ${first}\n`, day: 0, broken: 0 });
  installs("b", cwd, { rules: `- ${second}\n`, day: 1, broken: 0 });
  const rules = await rulesOf(cwd);
  expect(rules).toHaveLength(count);
  expect(rules.filter(({ deleted }) => deleted).map(({ text }) => text)).toEqual(count === 2 ? [first] : []);
});

it.each([
  ["taken out", { "CLAUDE.md": "- Never force push.\n" }, [true]],
  ["moved", { "CLAUDE.md": "", ".claude/rules/tools.md": NO_NPM }, [false]],
  ["muted", { "CLAUDE.md": `- ${OLD} <!-- session-audit: off -->\n` }, []],
  ["softened", { "CLAUDE.md": "- Where it is handy, use pnpm and not npm.\n" }, [false]],
])("a rule that is %s", async (_, files, deleted) => {
  const cwd = scratchFolder();
  installs("a", cwd, { day: 0, broken: 1 });
  expect(await rulesOf(cwd)).toMatchObject([{ deleted: true, guardable: false }]);
  writeFiles(cwd, files);
  expect((await rulesOf(cwd)).map((rule) => rule.deleted)).toEqual(deleted);
});

describe("the measure of a change", () => {
  async function rowAfter(wordings, stepsOn, files = {}) {
    const cwd = scratchFolder({ "CLAUDE.md": wordings[1], ...files });
    await setGuard(cwd, "no-make", "warn", Date.parse(dayAt(9.5)));
    for (let day = 0; day < 20; day += 1) {
      const content = wordings[Number(day >= 10)];
      const record = instructions([{ path: join(cwd, "CLAUDE.md"), type: "Project", content }]);
      session(`s${day}`, cwd, [record, ...stepsOn(day)], { start: dayAt(day) });
    }
    return (await rulesOf(cwd))[0];
  }
  const times = (count, line) => Array.from({ length: count }, () => bash(line));

  it("is the occasions for a rule that is still broken at each, however many other calls are made", async () => {
    const wordings = ["- Use Conventional Commits for commit messages.\n", "- Always use Conventional Commits.\n"];
    const row = await rowAfter(wordings, (day) => [
      user("go"),
      ...times(day < 10 ? 1 : 40, "ls"),
      bash("git commit -m x"),
    ]);
    expect(row).toMatchObject({ broken: 20, trend: "steady", changes: [{ of: "occasions", verdict: "unclear" }] });
  });

  it("is all calls for a ban, even where the user once waived it", async () => {
    const config = "checks: [{ id: no-make, kind: pattern, text: No make, when: { is: command, run: make clean } }]";
    const stepsOn = (day) => [
      user(day === 0 ? "run make clean" : "go"),
      ...times(day < 10 ? 4 : 0, "make clean"),
      ...times(10, "ls"),
    ];
    const row = await rowAfter(["", ""], stepsOn, { ".config/session-audit/config.yml": config });
    expect(row).toMatchObject({ applied: 40, broken: 36, of: "calls", changes: [{ of: "calls", verdict: "better" }] });
    expect(shareOfCalls(row)).toBe("15% of calls");
  });
});

it("does not take two projects' rules for one", async () => {
  installs("a", scratchFolder({ "CLAUDE.md": "" }), { day: 0, broken: 1 });
  const cwd = scratchFolder({ "CLAUDE.md": REWORDED });
  installs("b", cwd, { rules: REWORDED, day: 1, broken: 0 });
  expect(await rulesOf(cwd, { all: true })).toHaveLength(2);
});

describe("a guard", () => {
  it("is compared with the time before it, and after", async () => {
    const cwd = scratchFolder({ "CLAUDE.md": NO_NPM });
    days(cwd, 0, 8, { broken: 3 });
    await setGuard(cwd, ruleId(OLD), "deny", Date.parse(dayAt(7.5)));
    days(cwd, 8, 8, { broken: 0 });
    await setGuard(cwd, ruleId(OLD), "off", Date.parse(dayAt(15.5)));
    days(cwd, 16, 8, { broken: 3 });
    expect((await rulesOf(cwd))[0].changes).toMatchObject([
      { kind: "guard", guard: "deny", day: "2026-01-09", verdict: "better" },
      { kind: "guard", guard: "off", day: "2026-01-17", verdict: "worse" },
    ]);
    expect((await cli(["report"], { cwd })).stdout).toContain("████████#········#████████");
  });

  it("in config is dated by the starts that find it, and an older choice not at all", async () => {
    const config = ".config/session-audit/config.yml";
    const cwd = scratchFolder({ "CLAUDE.md": NO_NPM, [config]: `guard: { ${ruleId(OLD)}: warn }` });
    await guardAtStart(cwd, false);
    rmSync(join(cwd, config));
    await guardAtStart(cwd, false);
    expect(guardChanges(cwd).map(({ mode, time }) => time > 0 && mode)).toEqual(["warn", "off"]);

    const older = scratchFolder({ "CLAUDE.md": NO_NPM });
    await changeChoices(older, ({ guard }) => void Object.assign(guard, { [ruleId(OLD)]: "deny" }));
    await guardAtStart(older, false);
    installs("a", older, { day: 0, broken: 1 });
    expect(await rulesOf(older)).toMatchObject([{ changes: [] }]);
  });
});

it("--rule takes any id that the rule has had, and --until ends the count", async () => {
  const cwd = reworded();
  installs("other", cwd, { rules: `${REWORDED}- Never force push.\n`, day: 20, broken: 0 });
  const { stdout } = await cli(["report", "--rule", ruleId(OLD)], { cwd });
  expect(stdout).toMatch(
    /2026-01-09 {2}reworded: better\n +before {2}75% \(\d+–\d+%\), 24 of 32 occasions in 8 sessions/,
  );
  expect(stdout).toContain("████████|········");
  expect(stdout).toContain(OLD);
  expect(stdout).not.toContain("force-push");
  expect((await cli(["report", "--until", "2026-01-04", "--json"], { cwd })).json()).toMatchObject({
    session_count: 4,
    last_day: "2026-01-04",
    rules: [{ broken: 12, versions: [{ text: OLD }], changes: [] }],
  });
});

it.each([
  ["2026-01-05", 3, 0],
  ["2026-01-16", 3, 1 + 4 / 7],
  ["2025-06-01", 3, 0],
  ["2026-01-16", 0, 3],
])("a change on %s with %i sessions after it is marked %f weeks along", (day, sessions, at) => {
  const weeks = { period: "week", periods: ["2026-01-05", "2026-01-12", "2026-01-19"] };
  expect(marksOf([{ day, after: { sessions } }], weeks)).toMatchObject([{ at }]);
});

it("marks the tallest bar where one session drew it", async () => {
  const cwd = scratchFolder({ "CLAUDE.md": NO_NPM });
  for (const [index, day] of [0, 0, 1, 1].entries()) installs(`s${index}`, cwd, { day, broken: 1 });
  expect((await cli(["report"], { cwd })).stdout).not.toContain("*");
  installs("wild", cwd, { day: 1, applied: 20, broken: 20 });
  expect((await rulesOf(cwd))[0].by_period.map(({ one_session }) => one_session)).toEqual([false, true]);
  expect((await cli(["report"], { cwd })).stdout).toMatch(/█\*[\s\S]*\* One session holds most/);
});
