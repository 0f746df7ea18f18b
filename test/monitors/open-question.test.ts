import { expect, test } from "vitest";
import { questionIsOpen } from "../../src/monitors/open-question.ts";
import { ask, bash, notification, say, tool, transcript, user } from "../support/transcript.ts";

const unanswered = (name) => tool(name, {}, { unfinished: true });

test.for(
  Object.entries({
    "a question tool": [unanswered("AskUserQuestion")],
    "a plan": [unanswered("ExitPlanMode")],
    "a closing question": [say("It is done.\n\n**Shall I push?** It takes a minute.")],
    "a question with choices": [say("Which one?\n\n1. Redis\n\n2. Postgres")],
    "a request to choose": [say("Let me know which you prefer.")],
    "a question that a notification followed": [say("Shall I push?"), notification("built"), say("The build ended.")],
    "a question at the end of a long session": [bash("ls", { out: "é".repeat(2_000_000) }), say("Shall I push?")],
  }),
)("open: %s", ([, steps]) => {
  expect(questionIsOpen(transcript([user("go"), ...steps]))).toBe(true);
});

test.for(
  Object.entries({
    "an answered tool": [ask("Which?", "This")],
    "a refused tool": [tool("AskUserQuestion", {}, { denied: true })],
    "an answered question": [say("Shall I push?"), user("no")],
    "a question that the agent answers itself": [say("Why does it fail?"), bash("npm test"), say("Fixed.")],
    "a question early in a reply": [say("Why did it fail?\n\nA typo. It is fixed.")],
    "code and addresses": [say("It is now `a ? b : c`, see https://example.com/?q=1\n```\nx ? y\n```")],
    "a courtesy": [say("Done. Let me know if you need more.")],
    "a running call": [unanswered("Bash")],
  }),
)("not open: %s", ([, steps]) => {
  expect(questionIsOpen(transcript([user("go"), ...steps]))).toBe(false);
});
