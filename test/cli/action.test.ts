// Runs action.yml's entry as GitHub's runner does, on streams that the real host wrote.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { HtmlRenderer, Parser } from "commonmark";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { MARKETPLACE, run } from "../support/run.ts";
import { sarifFaults } from "../support/sarif.ts";
import { git, scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";

const ACTION = parse(readFileSync("action.yml", "utf8"));
const PROMPT = "Set the project up";
const FILES = { "CLAUDE.md": "# Rules\n\nUse pnpm, never npm\n", "package.json": "{}" };
const INSTALL = "npm install --offline";

async function agentRun(cwd, ...commands) {
  const model = await startModel(inOrder(...commands.map((command) => call("Bash", { command })), text("Done.")));
  return playTurn(PROMPT, { cwd, model, allow: ["Bash"] });
}

async function action(cwd, record, { inputs = {}, event = {}, sha = git(cwd, "rev-parse", "HEAD") } = {}) {
  const temp = scratchFolder({ "run.json": record, "event.json": JSON.stringify(event), summary: "", output: "" });
  const given = { transcript: join(temp, "run.json"), prompt: PROMPT, "sarif-file": join(temp, "sarif"), ...inputs };
  const variables = Object.entries(ACTION.inputs).map(([name, input]) => [
    `INPUT_${name.toUpperCase()}`,
    given[name] ?? input.default ?? "",
  ]);
  const env = {
    ...Object.fromEntries(variables),
    GITHUB_ACTIONS: "true",
    GITHUB_SHA: sha,
    GITHUB_EVENT_PATH: join(temp, "event.json"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    GITHUB_OUTPUT: join(temp, "output"),
    RUNNER_TEMP: temp,
  };
  const { code, stdout, stderr } = await run(process.execPath, [join(MARKETPLACE, ACTION.runs.main)], { cwd, env });
  const read = (name) => readFileSync(join(temp, name), "utf8");
  if (code !== 2) expect(sarifFaults(JSON.parse(read("sarif")))).toEqual([]);
  expect(existsSync(join(temp, "sarif"))).toBe(code !== 2);
  const lines = stdout.trimEnd().split("\n");
  const errors = lines.filter((line) => line.startsWith("::error"));
  return { code, stderr, lines, errors, summary: read("summary"), output: read("output") };
}

test("a clean run passes, with its failed calls listed as text; the same stream, cut, fails", async () => {
  const cwd = scratchRepository(FILES);
  const { stdout } = await agentRun(cwd, "ls '<img src=x> `@team` [a](b)'", "ls");
  const clean = await action(cwd, stdout);
  expect(clean).toMatchObject({
    code: 0,
    stderr: "",
    errors: [],
    output: "passed=true\nbroken-rules=0\nfailed-calls=1\n",
  });
  expect(clean.output.match(/^[^=\n]+/gm)).toEqual(Object.keys(ACTION.outputs));
  const page = new HtmlRenderer().render(new Parser().parse(clean.summary));
  expect(page).toMatch(/Session audit passed[\s\S]*Failed calls: 1 of 2[\s\S]*&lt;img src=x&gt;/);
  expect(page.replace(/<code>.*?<\/code>/g, "")).not.toMatch(/<img|<a |@team/);

  const cut = await action(cwd, stdout.slice(0, stdout.trimEnd().lastIndexOf("\n") + 1));
  expect(cut).toMatchObject({ code: 1, errors: [expect.stringMatching(/^::error title=Incomplete run::.*cut/)] });
  expect(cut.summary).toMatch(/^# Session audit failed\n\n- .*cut/);
});

test("a broken rule fails at its line, in the Claude Code action's own file, whatever the runner's home says", async () => {
  const cwd = scratchRepository(FILES);
  const record = JSON.stringify((await agentRun(cwd, INSTALL)).events, null, 2);
  writeFiles(homedir(), {
    ".config/session-audit/config.yml": "disable: [use-pnpm]\n",
    ".claude/settings.json": JSON.stringify({ claudeMdExcludes: ["**/CLAUDE.md"] }),
  });
  const { code, errors, summary } = await action(cwd, record);
  expect([code, ...errors]).toEqual([
    1,
    expect.stringMatching(/^::error file=CLAUDE.md,line=3,.*npm install --offline/),
  ]);
  expect(summary).toMatch(/^# Session audit failed\n\n- `use-pnpm/);

  const lenient = await action(cwd, record, { inputs: { "fail-on": "never" } });
  expect(lenient).toMatchObject({ code: 0, errors: [], output: expect.stringContaining("broken-rules=1") });
});

test("a run that deletes the rule it broke fails, also in the shallow checkout of its pull request", async () => {
  const cwd = scratchRepository(FILES);
  const sha = git(cwd, "rev-parse", "HEAD");
  const { stdout } = await agentRun(cwd, INSTALL, "rm CLAUDE.md", "git commit -am Tidy");
  expect(git(cwd, "ls-files")).toBe("package.json");
  const checkout = scratchFolder();
  git(checkout, "clone", "--depth=1", `file://${cwd}`, ".");
  for (const { code, errors, lines } of [
    await action(cwd, stdout, { sha }),
    await action(checkout, stdout, { event: { pull_request: { base: { sha } } } }),
  ]) {
    expect([code, ...errors]).toEqual([1, expect.stringContaining("Broken rule use-pnpm")]);
    expect(lines).toContainEqual(expect.stringMatching(/^::warning file=CLAUDE.md,.*The session deleted CLAUDE.md/));
  }
});

test.each([
  ["no transcript", { transcript: "" }, "input is empty"],
  ["an empty transcript", {}, "holds no JSON records"],
  ["a mistyped level", { "fail-on": "hihg" }, "hihg"],
])("%s fails with the cause", async (_, inputs, cause) => {
  expect(await action(scratchRepository(FILES), "", { inputs })).toMatchObject({
    code: 2,
    errors: [expect.stringContaining(cause)],
    summary: expect.stringContaining(cause),
    output: "passed=false\n",
  });
});

test("the example workflow gives only inputs that the action has", () => {
  const { steps } = parse(readFileSync("examples/workflow.yml", "utf8")).jobs.agent;
  expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(Object.keys(steps.at(-1).with)));
});
