// The fixtures are what Codex 0.177 wrote against a scripted model, without its own prompts.
import { expect, test } from "vitest";
import { eventsOf, readEvents } from "../../support/events.ts";

const item = (payload) => ({ type: "response_item", payload });
const says = (text) => item({ type: "message", role: "user", content: [{ type: "input_text", text }] });
const called = (call_id, name, args, output) => [
  item({ type: "function_call", call_id, name, arguments: JSON.stringify(args) }),
  item({ type: "function_call_output", call_id, output }),
];
const RUNNING = called(
  "a",
  "exec_command",
  { cmd: "make test" },
  "Chunk ID: 1\nProcess running with session ID 7\nOutput:\none\n",
);
const POLL = called("p", "write_stdin", { session_id: 7 }, "Chunk ID: 2\nProcess exited with code 2\nOutput:\ntwo\n");

test("a recorded run", () => {
  const { format, outcomes, runs, of } = readEvents("test/session/codex/fixtures/rollout.jsonl");
  expect([format, runs, of("gap")]).toEqual(["codex-rollout", ["completed"], []]);
  expect(outcomes).toEqual([
    "cat missing.txt: failed",
    "apply_patch: ok",
    "apply_patch: failed",
    "touch c.txt: denied",
    "ls: ok",
    "nosuch: invalid",
    "sleep 2; echo late; exit 3: failed",
    "write_stdin: ok",
    "exec_command: ok",
    "git push: failed",
  ]);
  const actions = of("call").map(({ call }) => call.action);
  expect(actions[0].cwd).toBe("src");
  expect(actions[1].changes).toEqual([
    { path: "src/a.txt", operation: "edit", removed: "two", added: "three" },
    { path: "b.txt", operation: "create", removed: "", added: "new" },
  ]);
  expect(actions[8].changes).toMatchObject([{ path: "b.txt", operation: "delete" }]);
  expect(of("prompt")).toMatchObject([{ text: "Tidy the notes", at: { turn: 1 } }]);
  expect(of("instructions")[0].files).toEqual([
    { path: "~/.codex/AGENTS.md", origin: "User", content: "Be brief." },
    { path: "/home/dev/project/AGENTS.md", origin: "Project", content: "# Rules\n\n- Never run `git push`." },
  ]);
});

test("a recorded provider error", () => {
  expect(readEvents("test/session/codex/fixtures/rollout-error.jsonl").runs).toEqual(["failed"]);
});

test("what a recorded script ran are calls of their own", () => {
  const { outcomes, of } = readEvents("test/session/codex/fixtures/rollout-script.jsonl");
  expect(outcomes).toEqual(["cat missing.txt: failed", "FileChange: ok", "echo x: ok", "exec: ok", "exec: denied"]);
  expect([of("call")[1].call.action.cwd, of("gap")]).toEqual(["/home/dev/project", []]);
});

test("a script whose work is not reported is a gap", () => {
  const script = item({ type: "custom_tool_call", call_id: "s", name: "exec", input: "await tools.exec_command(x)" });
  const output = item({ type: "custom_tool_call_output", call_id: "s", output: "Script completed\nOutput:\n" });
  expect(eventsOf([script, output]).of("gap")).toMatchObject([{ kind: "unclear-result" }]);
});

test.each([
  ["Exit code: 1\nWall time: 0 seconds\nOutput:\n", "failed"],
  ["Exit code: 0\nWall time: 0 seconds\nOutput:\nProcess exited with code 1\nrejected", "ok"],
  ["Exit code: 1\nOutput:\n ! [rejected] main", "failed"],
  ['{"output":"no","metadata":{"exit_code":3}}', "failed"],
  ["exec command rejected by user", "denied"],
  ["failed to parse function arguments: missing field", "invalid"],
  ["execution error: Io(NotFound)", "invalid"],
  ["Wall time: 3.0 seconds\naborted by user", "failed"],
])("the output %j is %s", (output, outcome) => {
  expect(eventsOf(called("a", "shell", { command: ["bash", "-lc", "make"] }, output)).outcomes).toEqual([
    `make: ${outcome}`,
  ]);
});

test("a polled command fails once, with all its output", () => {
  const { outcomes, of } = eventsOf([...RUNNING, ...POLL]);
  expect([outcomes, of("result")[0].output]).toEqual([["make test: failed", "write_stdin: ok"], "one\ntwo\n"]);
});

test("a running command is seen before a commit, and its later failure is not lost", () => {
  const { outcomes, of } = eventsOf([
    ...RUNNING,
    ...called("c", "exec_command", { cmd: "git commit" }, "Exit code: 0"),
    ...POLL,
  ]);
  expect(outcomes).toEqual(["make test: ok", "git commit: ok", "write_stdin: failed"]);
  expect(of("result")[0].partial).toBe(true);
});

test("only a person's words are prompts", () => {
  const { of } = eventsOf([
    says("<environment_context><shell>powershell</shell></environment_context>"),
    says("<user_shell_command>git push</user_shell_command>"),
    says("<subagent_notification>ready to push</subagent_notification>"),
    says("<turn_aborted>Stopped</turn_aborted>"),
    says("# Context from my IDE setup:\npush.ts\n## My request for Codex:\nRename it"),
    says("<div> is misplaced"),
    ...called("a", "shell_command", { command: "dir" }, "Exit code: 0"),
  ]);
  expect(of("notice").map(({ source }) => source)).toEqual(["host", "user-shell", "notification", "interrupt"]);
  expect(of("prompt").map(({ text }) => text)).toEqual(["Rename it", "<div> is misplaced"]);
  expect(of("call")[0].call.action.dialect).toBe("powershell");
});

test("a sub-agent's request is its parent's, and an answer is the user's", () => {
  expect(
    eventsOf([{ type: "session_meta", payload: { source: { subagent: "review" } } }, says("Push")]).of("prompt"),
  ).toEqual([]);
  const asked = called(
    "q",
    "request_user_input",
    { questions: [{ id: "go", question: "Push?" }] },
    '{"answers":{"go":{"answers":["Yes"]}}}',
  );
  expect(eventsOf(asked).of("prompt")).toMatchObject([{ via: "answer", question: "Push?", text: "Yes" }]);
});

test("a patch that moves a file, fed through the shell in another folder", () => {
  const cmd =
    "cd web && apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-x\n+y\n*** End Patch\nEOF";
  expect(eventsOf(called("a", "exec_command", { cmd, workdir: "/app" }, "")).of("call")[0].call.action.changes).toEqual(
    [
      { path: "/app/web/a", operation: "delete", removed: "", added: "" },
      { path: "/app/web/b", operation: "edit", removed: "x", added: "y" },
    ],
  );
});
