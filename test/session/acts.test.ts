import { describe, expect, it } from "vitest";
import { actsOf } from "../../src/session/call-acts.ts";
import { claudeAction } from "../../src/session/claude/tools.ts";

function pullRequests(tool, input, ending = {}) {
  const call = { at: { line: 1, id: "a", turn: 1 }, tool, input, action: claudeAction(tool, input) };
  const acts = actsOf(call, { outcome: "ok", output: "", ...ending }, { cwd: "/app", branch: "work" });
  return acts.filter(({ type }) => type === "pull-request");
}

describe("a pull request", () => {
  it.each([
    ['gh pr create -t Fix --body "Why" -B main', { title: "Fix", body: "Why", base: "main", branch: "work" }],
    ["git switch -c fix && gh -R a/b pr create --fill -d", { title: undefined, branch: "fix", draft: true }],
    ["gh pr new --head me:fix --title=Fix -F - <<'E'\nWhy\nE", { title: "Fix", body: "Why\n", branch: "fix" }],
    ["gh pr create -t Fix --body-file notes.md", { body: undefined, bodyFile: "/app/notes.md" }],
  ])("is read from %s", (command, expected) => {
    expect(pullRequests("Bash", { command })).toMatchObject([{ ...expected, succeeded: true }]);
  });

  it.each(["gh pr create --help", "gh pr create --dry-run", "gh pr view", "echo gh pr create"])(
    "is not %s",
    (command) => {
      expect(pullRequests("Bash", { command })).toEqual([]);
    },
  );

  it("failed where one was open already, whatever hid the status", () => {
    const output =
      'a pull request for branch "work" into branch "main" already exists:\nhttps://example.test/a/b/pull/1';
    expect(pullRequests("Bash", { command: "gh pr create -f | cat" }, { output })).toMatchObject([
      { succeeded: false },
    ]);
  });

  it("is read from the MCP tool", () => {
    const input = { title: "Fix", body: "Why", head: "fix", base: "main" };
    expect(pullRequests("mcp__hub__create_pull_request", input)).toMatchObject([
      { title: "Fix", body: "Why", branch: "fix" },
    ]);
    expect(pullRequests("mcp__hub__create_pull_request_review", input)).toEqual([]);
  });
});
