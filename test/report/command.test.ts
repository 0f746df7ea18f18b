import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { PROJECT_RULES, writeHistory } from "../../bench/history.ts";
import { runAudit } from "../../src/findings/audit.ts";
import { cli } from "../support/run.ts";
import { scratchFolder } from "../support/scratch.ts";
import { bash, user } from "../support/transcript.ts";
import { NO_NPM, projects, session } from "./support.ts";

function oneLapse() {
  const cwd = scratchFolder({ "CLAUDE.md": NO_NPM });
  return { cwd, path: session("a", cwd, [user("go"), bash("npm install \x1b[2Jzod"), bash("pnpm i")]) };
}

it("prints a table, and writes nothing in the project", async () => {
  const { cwd, path } = oneLapse();
  const { code, stdout } = await cli(["report"], { cwd });
  expect(code).toBe(0);
  expect(stdout).toMatch(/use-pnpm-not-npm-\w+ +2 +1 +50%/);
  expect(stdout).toContain(`${path}:2`);
  expect(stdout).not.toContain("\x1b");
  expect(readdirSync(cwd)).toEqual(["CLAUDE.md"]);
});

it("says so when there is no session", async () => {
  expect(await cli(["report"])).toMatchObject({ code: 0, stdout: expect.stringContaining("No session was found") });
});

it("reports where the state folder cannot be written", async () => {
  const { cwd, path } = oneLapse();
  const result = await cli(["report", "--json"], { cwd, env: { XDG_STATE_HOME: path } });
  expect(result.json()).toMatchObject({ session_count: 1, rules: [{ broken: 1 }] });
  expect(result.stderr).toContain("These counts are not kept");
});

it.each([
  [["--since", "lately"], "is not a day"],
  [["--until", "lately"], "--until lately is not a day"],
  [["--since", "2026-03", "--until", "2026-02"], "--until 2026-02-28 is before"],
  [["--rule", "use-pnmp"], "Did you mean use-pnpm"],
  [["--export", "CLAUDE.md"], "is not an export"],
  [["--name", "ci"], "Add --export"],
  [["--from", "nowhere.json"], "no such file"],
  [["--from", "."], "holds no .json file"],
  [["--from", "a.json", "--all"], "cannot be used with"],
  [["--transcripts", "nowhere"], "is not a folder"],
  [["--rules", "nowhere.md"], "no such file"],
  [["--enable", "ai-atribution"], "Did you mean"],
  [["--html", "CLAUDE.md"], "ends in .html"],
  [["--html", "CLAUDE.md/a.html"], "Cannot write"],
])("refuses %j", async (args, cause) => {
  const { cwd } = oneLapse();
  expect(await cli(["report", ...args], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(readFileSync(join(cwd, "CLAUDE.md"), "utf8")).toBe(NO_NPM);
});

it("finds on several threads what check finds in each session", { timeout: 120_000 }, async () => {
  const cwd = scratchFolder({ "CLAUDE.md": PROJECT_RULES });
  const folder = writeHistory(projects(), cwd, 12, 34_000_000);
  const report = (await cli(["report", "--json"], { cwd })).json();
  const found = readdirSync(folder).flatMap((name) => runAudit({ transcript: join(folder, name) }).result.failures);
  const counted = (id) => found.filter(({ rule_id }) => rule_id === id).flatMap(({ evidence }) => evidence).length;
  expect(report.rules.map(({ broken }) => broken)).toEqual(report.rules.map(({ id }) => counted(id)));
  expect(report.total.broken).toBeGreaterThan(10);
});
