import { expect, test } from "vitest";
import { buildReport } from "../../src/report/build.ts";
import { playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { scratchRepository, writeFiles } from "../support/scratch.ts";

test("judges the real host's sessions by their own record, and a fork's repeats once", {
  timeout: 60_000,
}, async () => {
  const cwd = scratchRepository({ "CLAUDE.md": "- Never run `git stash`.\n" });
  const stash = call("Bash", { command: "git stash" });
  const allow = ["Bash(git stash)"];
  const { sessionId } = await playTurn("tidy up", {
    cwd,
    allow,
    model: await startModel(inOrder(stash, text("Done."))),
  });
  const model = await startModel(() => text("Nothing more."));
  await playTurn("anything else?", { cwd, allow, model, resume: sessionId, args: ["--fork-session"] });
  writeFiles(cwd, { "CLAUDE.md": "- Never force push.\n" });

  expect(await buildReport({ cwd })).toMatchObject({
    session_count: 2,
    call_count: 1,
    rules_from: { recorded: 2 },
    rules: [{ text: "Never run `git stash`.", applied: 1, broken: 1 }],
  });
});
