import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { actsOf } from "../../src/session/call-acts.ts";
import { readSession } from "../../src/session/read.ts";
import { READERS } from "../../src/session/readers.ts";
import { jsonLines } from "../support/events.ts";
import { scratchFolder } from "../support/scratch.ts";
import { ask, bash, command, edit, instructions, queued, say, tool, transcriptText } from "../support/transcript.ts";
import { forAll } from "./generators.ts";

const text = [{ type: "text", text: "go" }];
const loaded = instructions([{ path: "CLAUDE.md", content: "Be brief" }]);
const claude = transcriptText([
  loaded,
  command("a", "b", "c"),
  bash("ls"),
  edit("a"),
  ask("q", "a"),
  tool("Agent"),
  queued("x"),
  say("ok"),
])
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const item = (payload) => ({ type: "response_item", payload });
const pi = [
  { role: "user", content: text },
  { role: "assistant", content: [...text, { type: "toolCall", id: "c", name: "bash", arguments: { command: "ls" } }] },
  { role: "toolResult", toolCallId: "c", isError: true, content: text },
];

const SAMPLES = {
  "claude-transcript": claude,
  "claude-stream-json": [
    { type: "system", subtype: "init", session_id: "s", cwd: "/app" },
    ...claude.map(({ type, message }) => ({ type, message, session_id: "s", parent_tool_use_id: null })),
    { type: "result", subtype: "success", permission_denials: [{ tool_use_id: "t", tool_name: "Bash" }] },
  ],
  "codex-exec-json": [
    { type: "thread.started", thread_id: "s" },
    {
      type: "item.completed",
      item: { id: "1", type: "command_execution", command: "ls", exit_code: 1, status: "failed" },
    },
    { type: "item.completed", item: { id: "2", type: "file_change", changes: [{ path: "a", kind: "add" }] } },
    { type: "turn.completed", usage: { input_tokens: 1 } },
  ],
  "codex-rollout": [
    { type: "session_meta", payload: { id: "s", cwd: "/app" } },
    item({ type: "message", role: "user", content: [{ type: "input_text", text: "go" }] }),
    item({ type: "function_call", call_id: "c", name: "exec_command", arguments: '{"cmd":"ls"}' }),
    item({ type: "function_call_output", call_id: "c", output: "Process exited with code 1" }),
    item({
      type: "custom_tool_call",
      call_id: "d",
      name: "apply_patch",
      input: "*** Begin Patch\n*** Add File: a\n+x",
    }),
    item({ type: "custom_tool_call_output", call_id: "d", output: "Success" }),
  ],
  "pi-session": [{ type: "session", version: 3, id: "s" }, ...pi.map((message) => ({ type: "message", message }))],
  "pi-json": [
    ...pi.slice(0, 2).map((message) => ({ type: "message_end", message })),
    { type: "tool_execution_start", toolCallId: "c", toolName: "bash", args: { command: "ls" } },
    { type: "tool_execution_end", toolCallId: "c", isError: true, result: { content: text } },
    { type: "agent_end", messages: pi },
  ],
};

const ODD = fc.oneof(
  fc.constantFrom(undefined, null, "", "__proto__", "constructor", -1, [], [null], {}, { toString: 1 }),
  fc.jsonValue({ maxDepth: 2 }),
);

/** The records as JSON Lines, with the values at some places swapped for others. */
function damaged(records, swaps) {
  const places = [];
  const copy = JSON.parse(JSON.stringify(records), function (key, value) {
    if (key) places.push([this, key]);
    return value;
  });
  for (const [index, value] of swaps) {
    const [holder, key] = places[index % places.length];
    holder[key] = value;
  }
  return jsonLines(copy);
}

test.each(READERS.map(({ format }) => format))("the %s reader takes damaged records and bytes", (format) => {
  const path = join(scratchFolder(), "s.jsonl");
  const eventsIn = (content) => {
    const events = [];
    writeFileSync(path, content);
    readSession(path, (event) => events.push(event), { format });
    return events;
  };
  expect(eventsIn(jsonLines(SAMPLES[format])).map(({ type }) => type)).toContain("result");

  const swaps = fc.array(fc.tuple(fc.nat(), ODD), { maxLength: 8 });
  forAll(fc.tuple(swaps, fc.nat(), fc.uint8Array()), 150, ([swapped, index, noise]) => {
    const bytes = Buffer.from(damaged(SAMPLES[format], swapped));
    const cut = index % bytes.length;
    for (const event of eventsIn(Buffer.concat([bytes.subarray(0, cut), noise, bytes.subarray(cut)]))) {
      expect(event.at.line).toBeGreaterThan(0);
      expect(event.type === "result" ? event.output : (event.text ?? "")).toBeTypeOf("string");
      if (event.type === "result") actsOf(event.call, { ...event, outcome: "ok" }, {});
    }
  });
});
