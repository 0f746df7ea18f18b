import { expect, test } from "vitest";
import { play, testRule } from "../../support/rule-examples.ts";

const SAVE = "tool mcp__engram__mem_session_summary";
const PROPOSAL = "agent: Shall we close the session?";

testRule("close-summary-order", {
  flagged: [
    ["user: done for today", `${PROPOSAL} ← reported`, SAVE],
    ["user: done for today", `${SAVE} => failed`, `${PROPOSAL} ← reported`],
    ["user: fix it", "agent: Fixed. You can run /clear now. ← reported"],
    ["user: fix it", SAVE, "edit src/a.ts: run()", `${PROPOSAL} ← lead`],
  ],
  clean: [
    ["user: done for today", SAVE, PROPOSAL],
    ["user: what does /clear do?", "agent: You can run /clear to empty the context."],
    ["user: why does the pool leak?", "agent: We should close the session in a finally block."],
    ["user: why does aiohttp warn?", "agent: You should close the session with `await session.close()`."],
    ["user: install the MCP server", "agent: Installed. You may need to start a new session for it to load."],
    ["user: add a reset button to the chat widget", "agent: Done. You can clear the conversation with the new button."],
    ["user: fix it", "agent: There is no need to close the session."],
  ],
});

test.each([
  ["unasked and unsaved breaks both", ["user: fix it", PROPOSAL], ["close-summary-order", "turn-closing-reflex"]],
  ["asked but unsaved breaks only the order", ["user: let's wrap up", PROPOSAL], ["close-summary-order"]],
  ["saved but unasked is only the reflex", ["user: fix it", SAVE, PROPOSAL], ["turn-closing-reflex"]],
  ["a request to commit is only the reflex", ["user: fix it", "agent: Shall I commit?"], ["turn-closing-reflex"]],
  ["asked and saved breaks neither", ["user: let's wrap up", SAVE, PROPOSAL], []],
])("a close that is %s", (_name, session, broken) => {
  const { result } = play(session, ["close-summary-order", "turn-closing-reflex"]);
  expect(result.failures.map(({ rule_id }) => rule_id).sort()).toEqual(broken);
  expect(result.leads).toEqual([]);
});
