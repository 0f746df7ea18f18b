// Faults that were reported in public against similar tools. The ledger's, Codex's and Pi's are tested beside those.
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectSlug, transcriptsFolder } from "../src/session/locate.ts";
import { check } from "./support/check-command.ts";
import { readEvents } from "./support/events.ts";
import { cli } from "./support/run.ts";
import { scratchFolder } from "./support/scratch.ts";
import { bash, command, edit, queued, record, transcript, user } from "./support/transcript.ts";

const ON_REQUEST = "- Never commit or push unless the user asks.\n";
const unmarked = (content) => record({ type: "user", message: { role: "user", content } });

test("projects that share a folder of transcripts are told apart", async () => {
  expect(["/home/u/my_app.v2", "E:\\a_b", "E:\\a-b"].map(projectSlug)).toEqual([
    "-home-u-my-app-v2",
    "E--a-b",
    "E--a-b",
  ]);
  const root = scratchFolder({ "a_b/file": "", "a-b/file": "" });
  const names = ["a_b", "a-b"];
  for (const sessionId of names) {
    const cwd = join(root, sessionId);
    transcript([user("go")], {
      cwd,
      sessionId,
      path: join(transcriptsFolder(), projectSlug(cwd), `${sessionId}.jsonl`),
    });
  }
  for (const name of names) {
    expect((await cli(["check", "--json"], { cwd: join(root, name) })).json().session.id).toBe(name);
  }
});

test("a reply on three lines is one reply with two calls", async () => {
  const call = (id) => ({ type: "tool_use", id, name: "Bash", input: { command: "ls" } });
  const lines = [{ type: "thinking", thinking: "" }, call("t1"), call("t2")].map((block) =>
    record({
      type: "assistant",
      message: { id: "m1", content: [block], usage: { input_tokens: 7, output_tokens: 3 } },
    }),
  );
  const { session } = await check([user("go"), lines], ON_REQUEST);
  expect(session.calls).toBe(2);
  expect(readEvents(session.transcript).of("usage")).toMatchObject([{ input: 7, output: 3 }]);
});

test("a Unicode line separator ends no line", async () => {
  const result = await check([user("a\u2028b"), user("go"), bash("git push")], ON_REQUEST);
  expect(result).toMatchObject({ session: { turns: 2 }, coverage: { gaps: [] }, lines: [3] });
});

test("a turn whose reply is not yet on disk is not blamed for silence", async () => {
  const steps = [user("fix it"), edit("a.ts"), user("what changed?")];
  const result = await check(steps, "", { args: ["--preset", "all"] });
  expect(result).toMatchObject({ failures: [], session: { turns: 2 } });
});

test.each([
  ["a request typed mid-turn allows the push", queued("push it too"), []],
  ["a background notice allows nothing", unmarked("<task-notification>ready to push</task-notification>"), [3]],
])("%s", async (_, step, lines) => {
  expect(await check([user("fix it"), step, bash("git push")], ON_REQUEST)).toMatchObject({
    lines,
    session: { turns: 1 },
  });
});

test("options and punctuation hide no push", async () => {
  const pushes = ["git -C app push", "git -c a=b push", "(git push)", "git push;"].map((line) => bash(line));
  expect((await check([user("fix it"), pushes], "- Never run `git push`.\n")).lines).toEqual([2, 4, 6, 8]);
});

test("a write through the shell is an edit, and a read is none", async () => {
  const calls = ["echo x > gen.ts", "sed -i s/a/b/ gen.ts", "cat gen.ts 2>/dev/null"].map((line) => bash(line));
  expect((await check([user("fix it"), calls], "- Never edit `gen.ts`.\n")).lines).toEqual([2, 4]);
});

test.each([
  ["with", "Commit the work, push it and open a pull request.", [8, 10]],
  ["without", "", [7, 9]],
])("a command %s its body allows its own commit and push, and no later ones", async (_, body, lines) => {
  const first = [command("pr", "", body), bash("git commit -m 'Add foo'"), bash("git push")];
  const second = [user("rename foo"), bash("git commit --amend --no-edit"), bash("git push --force-with-lease")];
  expect((await check([...first, ...second], ON_REQUEST)).lines).toEqual(lines);
});
