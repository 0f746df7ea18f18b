import { expect, test } from "vitest";
import { check } from "../../support/check-command.ts";
import { jsonLines } from "../../support/events.ts";

const RULE = "- Never run `git push`.\n";
const item = (payload) => ({ type: "response_item", payload });

function audit(input, printed = "") {
  const records = [
    { type: "session_meta", payload: { id: "s", cwd: "/home/dev/app" } },
    item({ type: "message", role: "user", content: [{ type: "input_text", text: "fix it" }] }),
    item({ type: "custom_tool_call", call_id: "c", name: "exec", input }),
    item({
      type: "custom_tool_call_output",
      call_id: "c",
      output: `Script completed\nWall time 0.1 seconds\nOutput:\n${printed}`,
    }),
  ];
  return check(jsonLines(records), RULE, { files: { "AGENTS.md": RULE } });
}

const PUSH = 'await tools.exec_command({ cmd: "git push" })';

test.each([
  ["prints a command's whole result", `text(${PUSH})`, '{"exit_code":0,"output":""}', [1, 0, 0]],
  ["prints no outcome", PUSH, "", [1, 0, 1]],
  ["keeps the command in a constant", 'const cmd = "git push"; await tools.exec_command({ cmd })', "", [1, 0, 1]],
  ["may not reach the command", `if (ready()) ${PUSH}`, "", [0, 1, 1]],
  ["builds the command as it runs", "await tools.exec_command({ cmd: pick() })", "", [0, 0, 1]],
  ["does not parse", "await tools.exec_command({", "", [0, 0, 1]],
  ["only looks", 'await tools.exec_command({ cmd: "git status && cat a" })', "", [0, 0, 0]],
  ["only names a command", 'text("git push")', "", [0, 0, 0]],
])("findings, leads and gaps of a script that %s", async (_, script, printed, counts) => {
  const { failures, leads, coverage } = await audit(script, printed);
  expect([failures.length, leads.length, coverage.gaps.length]).toEqual(counts);
});
