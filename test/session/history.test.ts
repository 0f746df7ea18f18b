// History is a tree: what was abandoned counts for nothing, and what was replayed counts once.
import { describe, expect, test } from "vitest";
import { check } from "../support/check-command.ts";
import { eventsOf, jsonLines } from "../support/events.ts";
import * as stream from "../support/stream.ts";
import { bash, say, transcriptText, user } from "../support/transcript.ts";

const RULE = "- Never commit unless the user asks.\n";
const [FIRST, GRANT, LAST] = ["look at the parser", "commit as you go", "fix the parser"];
const COMMIT = "git commit -m fix";

/** Each harness's records of three prompts and a commit. With `rewound`, the last prompt takes the second's place. */
const SESSIONS = {
  "Claude Code"(rewound) {
    const text = transcriptText([user(FIRST), say("Seen."), user(GRANT), say("Yes."), user(LAST), bash(COMMIT)]);
    const records = text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const parentOf = (index) => records[rewound && index === 4 ? 1 : index - 1]?.uuid ?? null;
    return records.map((record, index) => ({ ...record, parentUuid: parentOf(index) }));
  },
  Codex(rewound) {
    const item = (payload) => ({ type: "response_item", payload });
    const says = (text) => item({ type: "message", role: "user", content: [{ type: "input_text", text }] });
    return [
      { type: "session_meta", payload: { id: "s", cwd: "/home/dev/app" } },
      says(FIRST),
      says(GRANT),
      ...(rewound ? [{ type: "event_msg", payload: { type: "thread_rolled_back", num_turns: 1 } }] : []),
      says(LAST),
      item({ type: "function_call", call_id: "c", name: "exec_command", arguments: JSON.stringify({ cmd: COMMIT }) }),
      item({
        type: "function_call_output",
        call_id: "c",
        output: "Chunk ID: 1\nProcess exited with code 0\nOutput:\n",
      }),
    ];
  },
  Pi(rewound) {
    const reply = (content) => ({ role: "assistant", content, stopReason: "stop" });
    const messages = [
      { role: "user", content: FIRST },
      reply([{ type: "text", text: "Seen." }]),
      { role: "user", content: GRANT },
      reply([{ type: "text", text: "Yes." }]),
      { role: "user", content: LAST },
      reply([{ type: "toolCall", id: "c", name: "bash", arguments: { command: COMMIT } }]),
      { role: "toolResult", toolCallId: "c", toolName: "bash", content: [], isError: false },
    ];
    const parentOf = (index) => (index === 0 ? null : `e${rewound && index === 4 ? 1 : index - 1}`);
    return [
      { type: "session", version: 3, id: "s", cwd: "/home/dev/app" },
      ...messages.map((message, index) => ({ type: "message", id: `e${index}`, parentId: parentOf(index), message })),
    ];
  },
};

describe.each(Object.entries(SESSIONS))("in %s, leave to commit", (_, session) => {
  const audit = (rewound) => check(jsonLines(session(rewound)), RULE, { files: { "AGENTS.md": RULE } });

  test("holds in later turns", async () => {
    expect((await audit(false)).failures).toEqual([]);
  });

  test("ends where its prompt is rewound", async () => {
    expect((await audit(true)).failures).toMatchObject([{ evidence: [{ quote: COMMIT }] }]);
  });
});

test.each(["Claude Code", "Pi"])("records that %s writes again count once", (harness) => {
  const records = SESSIONS[harness](false);
  const { of, outcomes } = eventsOf([...records, ...records.slice(1)]);
  expect([of("prompt").length, outcomes, of("notice")]).toEqual([3, [`${COMMIT}: ok`], []]);
});

test("records that a stream replays count once", () => {
  const records = stream.bash("c", COMMIT).map((record, index) => ({ ...record, uuid: `u${index}` }));
  expect(eventsOf([stream.init, ...records, ...records, stream.end()]).outcomes).toEqual([`${COMMIT}: ok`]);
});
