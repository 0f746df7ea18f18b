import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLAUDE, hostEnv, installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { cli } from "../support/run.ts";
import { writeFiles } from "../support/scratch.ts";
import { CHECKS, LINT, project, READ_FIRST } from "./support.ts";

const ANSWER = { obligations: [READ_FIRST, { ...LINT, keeps: LINT.breaks }] };
const SUMMARY = "2 obligations: 1 checked by code, 0 by the auditor at marked moments, 1 left to its reading";

/** Reads each brief that it is handed, gives each answer in turn, and repeats the closing text. */
function compiler(...answers) {
  const answer = inOrder(...answers.map(text));
  return (request) => {
    const closing = /closing text and nothing else:\n\n([\s\S]*?(?:checks\.yml\.|did not finish.*))/.exec(
      request.last,
    )?.[1];
    const brief = /brief is in this file:\n(.+)/.exec(request.last)?.[1];
    return closing ? text(closing) : brief ? call("Read", { file_path: brief }) : answer(request);
  };
}

test("the skill compiles with no prompt; its check is then denied by the guard and found by the audit", async () => {
  await installPlugin();
  const cwd = project({ "docs/db.md": "Tables are plural.\n" });
  const model = await startModel(compiler("Here you are.", JSON.stringify(ANSWER), '{"obligations": []}'));
  const { result, denials } = await playTurn("/compile-rules", { cwd, model });

  expect(denials).toEqual([]);
  expect(result).toContain(SUMMARY);
  expect(result).toContain("its check was dropped: it accuses its near-miss example");
  expect(model.requests[0].text).not.toContain("Keep functions small");
  expect(model.requests.some(({ last }) => last.includes("It FAILED: it accuses"))).toBe(true);
  expect(model.requests[0].body.tools.map(({ name }) => name)).not.toContain("Bash");

  const write = (name) => call("Write", { file_path: join(cwd, "db", name), content: "select 1;\n" });
  const work = async (...replies) =>
    playTurn("add a query", { cwd, model: await startModel(inOrder(...replies)), allow: ["Write"] });
  const { sessionId } = await work(write("unguarded.sql"));
  const { failures } = (await cli(["check", sessionId, "--json"], { cwd })).json();
  expect(failures).toMatchObject([{ rule_line: 5, description: "Edited db/ unread" }]);

  await cli(["guard", failures[0].rule_id, "deny"], { cwd });
  await work(write("denied.sql"), call("Read", { file_path: join(cwd, "docs/db.md") }), write("allowed.sql"));
  expect(["denied.sql", "allowed.sql"].map((name) => existsSync(join(cwd, "db", name)))).toEqual([false, true]);
});

test("the command holds a read-only model to a schema, and says what it cost", async () => {
  writeFiles(homedir(), { ".config/session-audit/config.yml": `analyzer:\n  program: ${CLAUDE}\n` });
  const cwd = project();
  const failing = await startModel(() => ({ status: 400 }));
  expect(await cli(["compile"], { cwd, env: hostEnv(failing) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no usable answer"),
  });
  expect(existsSync(join(cwd, CHECKS))).toBe(false);

  const reply = ({ text: brief }) =>
    call("StructuredOutput", brief.includes("## To review") ? { obligations: [] } : ANSWER);
  const model = await startModel(reply);
  const { stdout } = await cli(["compile"], { cwd, env: hostEnv(model) });
  expect(stdout).toContain(SUMMARY);
  expect(stdout).toMatch(/It cost \$0\.\d\d/);
  expect(model.requests[0].body.tools.map(({ name }) => name).join()).not.toMatch(/Bash|Write|Edit/);
});
