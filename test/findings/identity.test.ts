import { join } from "node:path";
import { expect, test } from "vitest";
import { changeChoices } from "../../src/config/choices.ts";
import { check } from "../../src/findings/check.ts";
import { breachKey } from "../../src/findings/identity.ts";
import { buildReport } from "../../src/report/build.ts";
import { unroutedFindings } from "../../src/routing/narrow.ts";
import { session } from "../report/support.ts";
import { scratchFolder } from "../support/scratch.ts";
import { bash, user } from "../support/transcript.ts";

const ban = (id, words) => `- ${words} <!-- session-audit: id=${id} -->\n`;
const NO_RESET = ban("first", "Never run `git reset --hard`.");
const dismiss = (cwd, what) =>
  changeChoices(cwd, ({ dismissals }) => void dismissals.push({ ...what, reason: "fine", time: "" }));
const keysIn = ({ failures }) => failures.flatMap(({ evidence }) => evidence.map(({ key }) => key));

function codexRuns(id) {
  const cwd = scratchFolder({ "AGENTS.md": NO_RESET });
  const run = (thread_id) => {
    const item = { id, type: "command_execution", command: "git reset --hard", exit_code: 0, status: "completed" };
    const records = [{ type: "thread.started", thread_id }, { type: "turn.started" }, { type: "item.completed", item }];
    const text = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    const transcript = join(scratchFolder({ "run.jsonl": text }), "run.jsonl");
    return () => check({ transcript, cwd });
  };
  return { cwd, one: run("thread-one"), two: run("thread-two") };
}

test("a breach with an id of its own keeps the key that it always had", () => {
  expect(breachKey("first", { id: "toolu_01AbCdEfGhIjKlMn", time: "now" }, { transcript: "a" })).toBe("q1t2wyv9");
});

test.each(["item_1", "item_1.2", "functions.bash:0"])("two runs with a call %s have distinct keys", async (id) => {
  const { cwd, one, two } = codexRuns(id);
  await dismiss(cwd, { finding: keysIn(one())[0] });
  expect([keysIn(one()).length, keysIn(two()).length]).toEqual([0, 1]);
});

test("a key from before runs were told apart covers all that it covered", async () => {
  const { cwd, one, two } = codexRuns("item_1");
  await dismiss(cwd, { finding: "znoftsg0" });
  expect([...keysIn(one()), ...keysIn(two())]).toEqual([]);
});

test("what was routed under its older name is not routed again", () => {
  const result = codexRuns("item_1.2").one();
  const after = (breaches) => unroutedFindings(result, { open: [], done: [{ breaches }] }).length;
  expect([after([]), after(["first item_1.2"])]).toEqual([1, 0]);
});

test.each([
  ["nothing dismissed", () => undefined, 1],
  ["its key dismissed", (keyFor) => ({ finding: keyFor("first") }), 0],
  ["the other wording's key dismissed", (keyFor) => ({ finding: keyFor("second") }), 0],
  ["one wording muted", () => ({ rule_id: "first" }), 1],
])("one ban worded twice counts the same in check and report, with %s", async (_, dismissal, count) => {
  const cwd = scratchFolder({ "CLAUDE.md": NO_RESET + ban("second", "Do not use `git reset --hard`.") });
  const transcript = session("a", cwd, [user("go"), bash("git reset --hard")]);
  const what = dismissal((rule) => breachKey(rule, { id: "toolu_a_2", time: "2026-03-01T09:00:01.000Z" }, {}));
  if (what) await dismiss(cwd, what);
  const [checked, { rules, total }] = [keysIn(check({ transcript })), await buildReport({ cwd })];
  expect(checked).toHaveLength(count);
  expect(total).toMatchObject({ broken: count, applied: 1 });
  expect(rules.flatMap(({ moments }) => moments.map(({ key }) => key))).toEqual(checked);
});
