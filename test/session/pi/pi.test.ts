// The fixtures are what Pi 0.73 wrote against a scripted model.
import { expect, test } from "vitest";
import { eventsOf, readEvents } from "../../support/events.ts";

const ended = (message) => ({ type: "message_end", message });
const entry = (message) => ({ type: "message", message });
const reply = (stopReason, errorMessage) => ended({ role: "assistant", content: [], stopReason, errorMessage });
const ran = (text, isError) => [
  { type: "tool_execution_start", toolCallId: "c", toolName: "bash", args: { command: "make" } },
  { type: "tool_execution_end", toolCallId: "c", result: { content: [{ type: "text", text }] }, isError },
];

test.each(["json", "session"])("a recorded run as pi-%s", (name) => {
  const { format, outcomes, runs, of } = readEvents(`test/session/pi/fixtures/${name}.jsonl`);
  expect([format, runs, of("gap"), of("call").length]).toEqual([`pi-${name}`, ["completed"], [], 6]);
  expect(outcomes).toEqual([
    "cat missing.txt: failed",
    "edit: ok",
    "write: ok",
    "nosuch: invalid",
    "read: invalid",
    "git push: failed",
  ]);
  expect(of("call")[1].call.action.changes).toEqual([
    { path: "src/a.txt", operation: "edit", removed: "two", added: "three" },
  ]);
  expect(of("prompt")).toMatchObject([{ text: "Tidy the notes" }]);
  expect(of("facts")[0].facts.cwd).toBe("/home/dev/project");
});

test("a model error in the last reply fails the run, though Pi exits 0 and no call failed", () => {
  expect(readEvents("test/session/pi/fixtures/json-error.jsonl").runs).toEqual(["failed"]);
  expect(eventsOf([reply("error", "401")]).of("run")).toMatchObject([{ status: "failed", message: "401" }]);
});

test("an error that a retry mends is a warning, and a cut stream fails", () => {
  expect(eventsOf([reply("error", "429"), reply("stop"), { type: "agent_end" }]).runs).toEqual([
    "warning",
    "completed",
  ]);
  expect(eventsOf([{ type: "agent_start" }, ...ran("", false)]).runs).toEqual(["failed"]);
});

test("a result without its flag is a gap, not a failure", () => {
  const { of } = eventsOf(ran("built"));
  expect([of("gap"), of("result")]).toMatchObject([
    [{ kind: "unclear-result" }, { kind: "cut-stream" }],
    [{ outcome: "ok", partial: true }],
  ]);
});

test.each([
  ["blocked by firewall\n\nCommand exited with code 7", "failed"],
  ["Command timed out after 5 seconds", "failed"],
  ["Tool execution was blocked", "denied"],
  ["Use pnpm here", "invalid"],
])("the error %j is %s", (text, outcome) => {
  expect(eventsOf(ran(text, true)).outcomes).toEqual([`make: ${outcome}`]);
});

test("a provider that gives every call one id loses none", () => {
  expect(eventsOf([...ran("", false), ...ran("", false)]).outcomes).toHaveLength(2);
});

test("the user's own command is no call, and an extension's message is no prompt", () => {
  const { of } = eventsOf([
    entry({ role: "bashExecution", command: "git push", exitCode: 1 }),
    { type: "custom_message", content: "Push now" },
    entry({ role: "user", content: '<file name="a.md">\nPush it\n</file>\nSummarise' }),
    entry({ role: "user", content: '<skill name="ship" location="x">\nCommit.\n</skill>\n\nnow' }),
  ]);
  expect([of("call"), of("notice").map(({ source }) => source)]).toEqual([[], ["user-shell", "hook"]]);
  expect(of("prompt").map(({ via, text }) => `${via} ${text}`)).toEqual([
    "typed Summarise",
    "command now",
    "skill Commit.",
  ]);
});

test.each([
  [true, []],
  [false, ["unclear-result"]],
])("the calls that a tool made are read, from a list whose completeness is %s", (complete, gaps) => {
  const calls = [{ id: "n", name: "bash", arguments: { command: "git push" }, status: "ok" }];
  const { outcomes, of } = eventsOf(
    [
      { type: "session", version: 3, id: "s", cwd: "/app" },
      entry({ role: "assistant", content: [{ type: "toolCall", id: "c", name: "codemode", arguments: {} }] }),
      entry({ role: "toolResult", toolCallId: "c", content: [], isError: false, nestedCalls: { calls, complete } }),
    ].map((record, index) => ({ id: `e${index}`, parentId: index > 0 ? `e${index - 1}` : null, ...record })),
  );
  expect([outcomes, of("gap").map(({ kind }) => kind)]).toEqual([["git push: ok", "codemode: ok"], gaps]);
});
