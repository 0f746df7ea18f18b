import { expect, test } from "vitest";
import { eventsOf, readEvents } from "../../support/events.ts";
import { scratchFolder } from "../../support/scratch.ts";
import {
  ask,
  attachment,
  bash,
  command,
  compaction,
  notification,
  queued,
  record,
  say,
  tool,
  transcriptText,
  user,
} from "../../support/transcript.ts";

const events = (...steps) => eventsOf(transcriptText(steps));
const spoken = (content, marks) => record({ type: "user", message: { role: "user", content }, ...marks });
const queue = (operation, content) => record({ type: "queue-operation", operation, content });
const error = (content, marks) => [
  record({ type: "assistant", message: { content: [{ type: "tool_use", id: "t", name: "Bash", input: {} }] } }),
  spoken([{ type: "tool_result", tool_use_id: "t", is_error: true, content }], marks),
];

test.each([
  ["unmarked text", spoken("go"), ["typed go"]],
  ["the desktop app", spoken("go", { promptSource: "sdk", origin: { kind: "human" } }), ["typed go"]],
  ["an image alone", spoken([{ type: "image" }]), ["typed "]],
  ["words after a reminder", spoken("<system-reminder>push</system-reminder>go"), ["typed go"]],
  ["a command and its body", command("ship", "now", "Push it"), ["command now", "skill Push it"]],
  ["a message typed mid-turn", queued("go"), ["queued go"]],
  ["a message taken from the queue", [queue("enqueue", "go"), queue("remove")], ["queued go"]],
  ["one both taken and attached", [queue("enqueue", "go"), queue("remove"), queued("go")], ["queued go"]],
  ["one attached, then taken", [queue("enqueue", "go"), queued("go"), queue("remove")], ["queued go"]],
  ["one that waited for its turn", [queue("enqueue", "go"), queue("dequeue"), user("go")], ["typed go"]],
  ["an answer", ask("Push?", "Yes"), ["answer Yes"]],
  ["an approved plan", tool("ExitPlanMode", { plan: "Push" }), ["plan Push"]],
  ["feedback", error("The user doesn't want to proceed. To go on, the user said:\nwait"), ["feedback wait"]],
  ["a rejected plan", tool("ExitPlanMode", { plan: "Push" }, { denied: true }), []],
  ["a tool's output", bash("cat a", { out: "the user said: go" }), []],
  ["a reminder alone", spoken("<system-reminder>go</system-reminder>"), []],
  ["a summary", compaction("go"), []],
  ["a notification", notification("go"), []],
  ["a queued notification", attachment({ type: "queued_command", commandMode: "task-notification", prompt: "go" }), []],
  ["another agent", spoken("go", { origin: { kind: "peer" } }), []],
  ["the app's monitor", spoken("<ci-monitor-event>go</ci-monitor-event>", { origin: { kind: "human" } }), []],
  ["a hook", spoken("Stop hook feedback:\ngo"), []],
  ["a skill that the agent loaded", [tool("Skill", { skill: "ship" }), spoken("Push it", { isMeta: true })], []],
  ["the user's own shell", [spoken("<bash-input>ls</bash-input>"), spoken("<bash-stdout>go</bash-stdout>")], []],
  ["an interruption", spoken("[Request interrupted by user]"), []],
  ["a sub-agent's prompt", spoken("go", { isSidechain: true }), []],
])("what a person said in %s", (_, steps, said) => {
  const prompts = events(steps).of("prompt");
  expect(prompts.map(({ via, text }) => `${via} ${text}`)).toEqual(said);
});

test.each([
  ["Exit code 2\nPermission to use x", {}, "failed"],
  ["Command timed out after 2m", {}, "failed"],
  ["no such file", { version: "1.0.51" }, "failed"],
  ["The user doesn't want to proceed with this tool use.", { version: "1.0.51" }, "denied"],
  ["Permission to use Bash has been denied.", {}, "denied"],
  ["Permission to read /p/.env has been denied.", { version: "1.0.51" }, "denied"],
  ["PreToolUse:Bash hook error: no", {}, "denied"],
  ["a hook's own words", {}, "denied"],
  ["Exit code 1", { toolDenialKind: "permission-rule" }, "denied"],
  ["<tool_use_error>Sibling tool call errored</tool_use_error>", {}, "invalid"],
  ["<tool_use_error>InputValidationError</tool_use_error>", {}, "invalid"],
])("the error %j with %j is %s", (text, marks, outcome) => {
  expect(events(error(text, marks)).of("result")).toMatchObject([{ outcome }]);
});

test("only typed text and commands begin a turn", () => {
  const { of } = events(user("a"), bash("1"), queued("b"), notification("c"), bash("2"), command("d"), bash("3"));
  expect(of("call").map(({ at }) => at.turn)).toEqual([1, 1, 2]);
});

const [PROMPT, CALL, RESULT, REPLY] = transcriptText([user("go"), bash("ls"), say("ok")]).split("\n");

test.each([
  ["replayed records", [PROMPT, CALL, RESULT, PROMPT, CALL, RESULT, REPLY], []],
  ["an unknown record", [PROMPT, '{"type":"new-thing"}', CALL, RESULT, REPLY], []],
  ["a corrupt line", [PROMPT, "{oops", CALL, RESULT, REPLY], ["corrupt-line 2"]],
  ["two records on a line", [PROMPT, CALL + RESULT, REPLY], ["corrupt-line 2"]],
  ["a record glued to a torn one", [PROMPT, REPLY.slice(0, 30) + CALL, RESULT, REPLY], ["corrupt-line 2"]],
  ["a torn end", [PROMPT, CALL, RESULT, REPLY, REPLY.slice(0, 40)], ["corrupt-line 5"]],
  ["a lost result", [PROMPT, CALL, REPLY], ["unfinished-call 2"]],
])("with %s each event counts once", (_, lines, gaps) => {
  const { of } = eventsOf(lines.join("\n"));
  expect(["prompt", "call", "prose"].map((type) => of(type).length)).toEqual([1, 1, 1]);
  expect(of("gap").map(({ kind, at }) => `${kind} ${at.line}`)).toEqual(gaps);
});

test("a record glued to one that was torn between two fields is kept", () => {
  expect(eventsOf([PROMPT, `{"parentUuid":null,${CALL}`, RESULT].join("\n")).of("result")).toHaveLength(1);
});

test("a background task's entry in the queue is nobody's request", () => {
  expect(events(queue("enqueue", '{"task_id":"b1","description":"push"}'), queue("remove")).of("prompt")).toEqual([]);
});

test("a result written just before its call is joined to it", () => {
  const { outcomes, of } = eventsOf([PROMPT, RESULT, CALL].join("\n"));
  expect([outcomes, of("gap")]).toEqual([["ls: ok"], []]);
});

test("a queued message that opens with a reminder counts once", () => {
  const text = "<system-reminder>Sent at noon</system-reminder>\ngo";
  expect(events(queue("enqueue", text), queue("remove"), queued(text)).of("prompt")).toHaveLength(1);
});

const WORK = transcriptText([user("push it"), bash("git push")], { sessionId: "sub" });

test.each([
  ["its own folder", { "s/subagents/agent-a1.jsonl": WORK }, ["a1"], 0],
  ["the session's folder", { "agent-a1.jsonl": WORK }, ["a1"], 0],
  ["a workflow's folder", { "s/subagents/workflows/wf_1/agent-b2.jsonl": WORK }, ["b2"], 1],
  ["no file", {}, [], 1],
  [
    "the auditor's file",
    { "s/subagents/agent-a1.jsonl": WORK, "s/subagents/agent-a1.meta.json": '{"agentType":"session-audit:auditor"}' },
    [],
    0,
  ],
])("a sub-agent's work in %s", (_, files, agents, gaps) => {
  const session = transcriptText([user("go"), tool("Agent", {}, { details: { agentId: "a1" } })]);
  const { of } = readEvents(`${scratchFolder({ "s.jsonl": session, ...files })}/s.jsonl`);
  expect(of("call").flatMap(({ at }) => at.agent ?? [])).toEqual(agents);
  expect([of("prompt").length, of("gap").length]).toEqual([1, gaps]);
});
