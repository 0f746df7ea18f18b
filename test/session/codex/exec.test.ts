// The fixtures are what Codex 0.177 wrote against a scripted model, without its own prompts.
import { expect, test } from "vitest";
import { actsOf } from "../../../src/session/call-acts.ts";
import { eventsOf, readEvents } from "../../support/events.ts";

const START = [{ type: "thread.started", thread_id: "t" }, { type: "turn.started" }];
const DONE = { type: "turn.completed", usage: {} };
const item = (fields) => ({ type: "item.completed", item: { id: "item_0", ...fields } });
const command = (line, more) => item({ type: "command_execution", command: line, exit_code: 0, ...more });

test("a recorded run", () => {
  const { format, outcomes, runs, of } = readEvents("test/session/codex/fixtures/exec.jsonl");
  expect([format, runs, of("gap")]).toEqual(["codex-exec-json", ["completed"], []]);
  expect(outcomes).toEqual([
    "cat missing.txt: failed",
    "file_change: ok",
    "ls: ok",
    "sleep 2; echo late; exit 3: failed",
    "file_change: ok",
    "git push: failed",
  ]);
  expect(of("usage")).toMatchObject([{ input: 660, cacheRead: 440, output: 110 }]);
});

test("a recorded provider error fails the run once", () => {
  expect(readEvents("test/session/codex/fixtures/exec-error.jsonl").runs).toEqual(["failed"]);
});

test("an error inside an item is shown, as neither a failed call nor a failed turn", () => {
  const { of, outcomes } = eventsOf([item({ type: "error", message: "no tool host" }), DONE]);
  expect(of("run")).toMatchObject([{ status: "warning", message: "no tool host" }, { status: "completed" }]);
  expect(outcomes).toEqual([]);
});

test.each([
  [
    [{ type: "error", message: "Reconnecting" }, DONE],
    ["warning", "completed"],
  ],
  [[{ type: "error", message: "401" }], ["failed"]],
  [[command("ls")], ["failed"]],
])("how a run ends: %j", (records, runs) => {
  expect(eventsOf([...START, ...records]).runs).toEqual(runs);
});

test("a declined command never ran, and two runs keep their calls apart", () => {
  const { outcomes, of } = eventsOf([
    ...START,
    command("rm x", { status: "declined", exit_code: null }),
    DONE,
    ...START,
    command("ls"),
    DONE,
  ]);
  expect(outcomes).toEqual(["rm x: denied", "ls: ok"]);
  expect(new Set(of("call").map(({ at }) => at.id)).size).toBe(2);
});

test("the quote of an escaped command stands in the record", () => {
  const line = `/bin/zsh -lc "git commit -m \\"it's done\\""`;
  const [result] = eventsOf([command(line)]).of("result");
  const commit = actsOf(result.call, result, { cwd: "/app" }).find(({ type }) => type === "commit");
  expect(commit.message).toBe("it's done");
  expect(line).toContain(commit.text);
});

test("PowerShell is unwrapped", () => {
  const [{ call }] = eventsOf([command(`"C:\\\\Tools\\\\pwsh.exe" -NoProfile -Command 'git push'`)]).of("call");
  expect(call.action).toEqual({ type: "shell", command: "git push", dialect: "powershell" });
});

test("a diff gives the text of a change", () => {
  const changes = [{ path: "a", kind: { type: "update" }, diff: "--- a\n+++ a\n@@ -1 +1 @@\n-old\n+new\n" }];
  const [{ call }] = eventsOf([item({ type: "file_change", changes })]).of("call");
  expect(call.action.changes).toEqual([{ path: "a", operation: "edit", removed: "old", added: "new" }]);
});
