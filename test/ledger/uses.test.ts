import { expect, test } from "vitest";
import { UseCollector } from "../../src/ledger/uses.ts";
import { readSession } from "../../src/session/read.ts";
import { command, record, say, tool, transcript, user } from "../support/transcript.ts";

const skill = (name, ending) => tool("Skill", { skill: name }, ending);
const caveat = user("<local-command-caveat>This ran in the host</local-command-caveat>");

test.each([
  ["a typed command is a use, and a built-in one is not", [command("deploy"), command("clear")], ["command deploy"]],
  [
    "a Skill call that relays a typed command is the same use",
    [command("deploy"), skill("deploy")],
    ["command deploy"],
  ],
  ["so is one that adds the plugin's prefix", [command("deploy"), skill("ops:deploy")], ["command deploy"]],
  [
    "a later turn's call is another",
    [command("deploy"), user("again"), skill("deploy")],
    ["command deploy", "skill deploy"],
  ],
  ["so is a call of another plugin's skill", [command("ops:go"), skill("web:go")], ["command ops:go", "skill web:go"]],
  ["a call that failed or was refused is none", [skill("a", { failed: true }), skill("b", { denied: true })], []],
  [
    "an agent is known under both tool names",
    [tool("Task", { subagent_type: "Plan" }), tool("Agent")],
    ["agent Plan", "agent general-purpose"],
  ],
  ["the host's own prompt is no item", [command("init", "", "Please analyze this codebase")], []],
  ["a skill under its name is", [command("init", "", "Base directory for this skill: /x")], ["command init"]],
  [
    "so is a command under the name of a host's action",
    [command("status", "", "Sum up the sprint")],
    ["command status"],
  ],
  [
    "but not a host's action that answers, then briefs the model",
    [
      command("goal"),
      user("<local-command-stdout>Set</local-command-stdout>"),
      record({ type: "user", isMeta: true, message: { content: "Go on" } }),
    ],
    [],
  ],
  ["a forked skill is stored as typed text", [caveat, user("/audit now")], ["command audit"]],
  ["a path is not", [user("/tmp is full"), say("I see"), caveat, user("/compact")], []],
])("%s", (_, steps, expected) => {
  const collector = new UseCollector();
  readSession(transcript(steps), collector.listen);
  expect(collector.uses().map(({ type, name }) => `${type} ${name}`)).toEqual(expected);
});
