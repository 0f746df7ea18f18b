import { describe, expect, it } from "vitest";
import { eventsOf, readEvents } from "../../support/events.ts";
import { attachment, queued, record, say, tool, transcript, user } from "../../support/transcript.ts";

const listed = ({ of }) =>
  of("available").map(({ kind, names, removed, complete }) => [kind, names, removed, complete]);

describe("what was available", () => {
  it("comes from a transcript's listings", () => {
    const path = transcript([
      attachment({
        type: "skill_listing",
        isInitial: true,
        content: "- tidy: Tidies.\nMore: text\n- kit:ship: Ships\n- bare",
      }),
      attachment({ type: "skill_listing", names: ["late"], content: "" }),
      attachment({ type: "agent_listing_delta", addedTypes: [], removedTypes: ["Plan"] }),
      attachment({ type: "deferred_tools_delta", addedNames: ["LSP", "mcp__db__query"], removedNames: [] }),
      attachment({ type: "mcp_instructions_delta", addedNames: ["plugin:kit:docs"] }),
    ]);
    expect(listed(readEvents(path))).toEqual([
      ["skill", ["tidy", "kit:ship", "bare"], [], true],
      ["skill", ["late"], [], false],
      ["agent", [], ["Plan"], false],
      ["tool", ["LSP", "mcp__db__query"], [], false],
      ["mcp-server", ["db"], [], false],
      ["mcp-server", ["plugin_kit_docs"], [], false],
    ]);
  });

  it("comes from a stream's first line, without servers that failed or kinds that it does not list", () => {
    const mcp_servers = [
      { name: "db", status: "connected" },
      { name: "docs", status: "failed" },
    ];
    expect(listed(eventsOf([{ type: "system", subtype: "init", tools: ["Bash"], skills: [], mcp_servers }]))).toEqual([
      ["tool", ["Bash"], [], true],
      ["skill", [], [], true],
      ["mcp-server", ["db"], [], true],
    ]);
  });
});

describe("a scheduled prompt", () => {
  const unmarked = (content, marks = {}) => record({ type: "user", message: { role: "user", content }, ...marks });
  const wakeUp = (prompt) => tool("ScheduleWakeup", { prompt });
  const loop = "<command-name>/loop</command-name>\n<command-args>push it</command-args>";

  it.each([
    ["repeats the agent's words", [wakeUp("push it"), unmarked("push it")]],
    ["is a command", [wakeUp("/loop push it"), unmarked(loop), unmarked("The loop's body", { isMeta: true })]],
    ["comes mid-turn", [tool("CronCreate", { prompt: "push it" }), queued("push it")]],
    ["follows the host's note", [record({ type: "system", subtype: "scheduled_task_fire" }), unmarked("push it")]],
    ["is marked", [unmarked("push it", { scheduledTaskId: "a1" })]],
  ])("is a notice where it %s", (_, steps) => {
    const { of } = readEvents(transcript([user("watch CI"), ...steps, say("Done.")]));
    expect(of("prompt").map(({ text }) => text)).toEqual(["watch CI"]);
    expect(of("notice").filter(({ source }) => source === "schedule")).toHaveLength(1);
  });

  it("does not swallow what the user types", () => {
    const { of } = readEvents(transcript([wakeUp("push it"), user("push it"), unmarked("and tag it")]));
    expect(of("prompt")).toHaveLength(2);
  });
});
