import { expect, test } from "vitest";
import { eventsOf } from "../../support/events.ts";
import { playTurn } from "../../support/host.ts";
import { call, inOrder, startModel } from "../../support/model.ts";
import { scratchFolder } from "../../support/scratch.ts";
import { answer, bash, denial, end, init, use } from "../../support/stream.ts";

test("the real host's stream: a failure, a refusal, a hook's block and a sub-agent", async () => {
  const block = {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: "Not today",
    },
  };
  const hooks = [{ type: "command", if: "Bash(ls *)", command: `echo '${JSON.stringify(block)}'` }];
  const cwd = scratchFolder({
    ".claude/settings.json": JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Bash", hooks }] } }),
  });
  const model = await startModel(
    inOrder(
      call("Bash", { command: "cat missing.txt" }),
      call("Bash", { command: "touch new.txt" }),
      call("Bash", { command: "ls -l" }),
      call("Agent", { description: "Look", prompt: "Look around", run_in_background: false }),
      call("Bash", { command: "cat gone.txt" }),
    ),
  );
  const { stdout } = await playTurn("Tidy up", { model, cwd });
  const { format, outcomes, of, runs } = eventsOf(stdout);
  expect(format).toBe("claude-stream-json");
  expect(outcomes).toEqual([
    "cat missing.txt: failed",
    "touch new.txt: denied",
    "ls -l: denied",
    "cat gone.txt: failed",
    "Agent: ok",
  ]);
  expect(of("result")[3].at.agent).toBe(of("result")[4].at.id);
  expect([of("gap"), of("prompt"), runs]).toEqual([[], [], ["completed"]]);
});

test("the real host's stream: a provider's error fails the run", async () => {
  const { stdout } = await playTurn("Tidy up", { model: await startModel(() => ({ status: 400 })) });
  expect(eventsOf(stdout).of("run")).toMatchObject([
    { status: "failed", message: expect.stringContaining("scripted failure") },
  ]);
});

test.each([
  ["all three signals", [use("t", "Edit", {}), denial("t"), answer("t", "No", true), end(["t"])]],
  ["the event alone", [use("t", "Edit", {}), denial("t"), answer("t", "No", true), end()]],
  ["the closing list alone", [use("t", "Edit", {}), answer("t", "No", true), end(["t"])]],
  ["a list that a later result repeats", [use("t", "Edit", {}), answer("t", "No", true), end(["t"]), end(["t"])]],
  ["no result", [use("t", "Edit", {}), end(["t"])]],
  ["a cut stream", [use("t", "Edit", {}), denial("t")]],
  ["no call", [end(["t"])]],
])("a denial counts once with %s", (_, records) => {
  expect(eventsOf([init, ...records]).of("result")).toMatchObject([{ outcome: "denied" }]);
});

test("an error that the closing list does not name is no denial", () => {
  expect(eventsOf([init, ...bash("t", "make", "make: no rule", true), end()]).outcomes).toEqual(["make: failed"]);
});

test("an orphan result is named, and is still a failure", () => {
  const { of, outcomes } = eventsOf([init, answer("lost", "Exit code 1", true), answer("fine", "ok"), end()]);
  expect(of("gap").map(({ kind }) => kind)).toEqual(["orphan-result", "orphan-result"]);
  expect(outcomes).toEqual(["unknown: failed"]);
});

test("a second run that is cut fails the stream", () => {
  expect(eventsOf([init, end(), init, ...bash("t", "ls")]).runs).toEqual(["completed", "failed"]);
});

test("a sub-agent that shows no record is a gap", () => {
  const { of } = eventsOf([init, use("t", "Agent", {}), answer("t", "Tests pass"), end()]);
  expect(of("gap")).toMatchObject([{ kind: "missing-subagent" }]);
});

test("the shell's folder is followed while it stays in the project", () => {
  const commands = ["cd web && ls", "(cd api && ls)", "cd src", "cd /etc"];
  const { of } = eventsOf([init, ...commands.flatMap((command, index) => bash(`t${index}`, command)), end()]);
  expect(of("facts").flatMap(({ facts }) => facts.cwd ?? [])).toEqual(["/app", "/app/web", "/app/web/src", "/app"]);
});

const RECORDS = [init, ...bash("a", 'echo "}{" \\'), ...bash("b", "git push", "No", true), end(["b"])];
const PRETTY = JSON.stringify(RECORDS, null, 2);

test.each([
  ["on one line", JSON.stringify(RECORDS)],
  ["one record to a line", `[\n${RECORDS.map((record) => JSON.stringify(record)).join(",\n")}\n]`],
  ["pretty-printed", PRETTY],
  ["with a mark, a blank line and CRLF", `\ufeff\n${PRETTY}`.replaceAll("\n", "\r\n")],
])("an array %s gives each call the line of its command", (_, content) => {
  const { outcomes, of, runs } = eventsOf(content);
  expect([outcomes, of("gap"), runs]).toEqual([['echo "}{" \\: ok', "git push: denied"], [], ["completed"]]);
  expect(content.split("\n")[of("result")[1].call.at.line - 1]).toContain("git push");
});

test("a cut array keeps its whole records", () => {
  const { outcomes, of, runs } = eventsOf(PRETTY.slice(0, -40));
  expect([outcomes.length, of("gap")[0].kind, runs]).toEqual([2, "corrupt-line", ["failed"]]);
});

test("a log line in brackets does not open an array", () => {
  expect(
    eventsOf(`[info] starting\n${RECORDS.map((record) => JSON.stringify(record)).join("\n")}`).outcomes,
  ).toHaveLength(2);
});

test("a refused read is a denial, though the run's end does not list it", () => {
  const refusal = answer("r", "Permission to read /p/.env has been denied.", true);
  expect(eventsOf([init, use("r", "Read", { file_path: "/p/.env" }), refusal, end()]).outcomes).toEqual([
    "Read: denied",
  ]);
});
