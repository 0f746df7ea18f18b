import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { trackedItems, trackItems } from "../../../src/monitors/tracking/items.ts";
import { MCP_TOOLS } from "../../../src/monitors/tracking/mcp.ts";
import { issueInBranch } from "../../../src/monitors/tracking/references.ts";
import { trackCall } from "../../../src/monitors/tracking/track.ts";
import { parseHookInput } from "../../../src/platform/hook.ts";
import { findPointer } from "../../../src/platform/pointer.ts";
import { hook } from "../../support/run.ts";
import { writeFiles } from "../../support/scratch.ts";
import { item, project } from "../setup.ts";

const APP = "https://github.test/acme/app";
const shell = (command, stdout = "", tool_name = "Bash") => ({
  tool_name,
  tool_input: { command },
  tool_response: { stdout },
});
const failed = (command, error) => ({
  hook_event_name: "PostToolUseFailure",
  tool_name: "Bash",
  tool_input: { command },
  error,
});
const mcp = (name, tool_input, reply = {}) => ({
  tool_name: `mcp__plugin_github_github__${name}`,
  tool_input: { owner: "acme", repo: "app", ...tool_input },
  tool_response: [{ type: "text", text: typeof reply === "string" ? reply : JSON.stringify(reply) }],
});
const tracked = () => trackedItems("s1").map(({ role, name, number }) => `${role} ${name}#${number}`);

test.for([
  [shell("gh pr create --fill", `${APP}/pull/7\n`), ["opened app#7"]],
  [
    shell("git push && gh pr create -f 2>&1 | tail -3", `remote: ${APP}/pull/new/work\n${APP}/pull/7`),
    ["opened app#7"],
  ],
  [shell('URL=$(gh pr new -f); echo "Opened $URL"', `Opened ${APP}/pull/7`), ["opened app#7"]],
  [shell("gh.exe pr create --fill", `${APP}/pull/7\r\n`, "PowerShell"), ["opened app#7"]],
  [shell("gh pr create -f; gh pr list --json url -q '.[].url'", `${APP}/pull/7\n${APP}/pull/2`), ["opened app#7"]],
  [
    shell(`gh pr create -t x -b "$(cat <<'EOF'\nSee #1. Fixes #5, closes acme/lib#6\nEOF\n)"`, `${APP}/pull/7`),
    ["opened app#7", "claimed app#5", "claimed lib#6"],
  ],
  [shell("gh api repos/acme/app/pulls -f title=x", `{"html_url":"${APP}/pull/7"}`), ["opened app#7"]],
  [failed("gh pr create -f && gh pr checks", `Exit code 8\n${APP}/pull/7\npending`), ["opened app#7"]],
  [
    shell("for t in a b; do gh issue create -t $t -l bug; done", `${APP}/issues/3\n${APP}/issues/4`),
    ["filed app#3", "filed app#4"],
  ],
  [shell("gh issue develop 5 --checkout"), ["claimed app#5"]],
  [shell("gh issue edit --milestone 3 5 --add-assignee @me"), ["claimed app#5"]],
  [shell("gh issue close -c 9 5"), ["claimed app#5"]],
  [shell("gh -R github.test/acme/lib issue comment '#5' --body 12"), ["edited lib#5"]],
  [shell(`gh issue view -c ${APP}/issues/5`), ["viewed app#5"]],
  [shell("gh issue view --comments 5"), ["viewed app#5"]],
  [
    mcp("create_pull_request", { body: "Resolves #5" }, { id: "1", url: `${APP}/pull/7` }),
    ["opened app#7", "claimed app#5"],
  ],
  [
    mcp("create_issue", {}, { body: `${APP}/issues/1`, url: "https://github.test/api/x", html_url: `${APP}/issues/3` }),
    ["filed app#3"],
  ],
  [mcp("issue_write", { method: "create" }, `Created ${APP}/issues/3`), ["filed app#3"]],
  [mcp("issue_write", { method: "update", issue_number: 5 }), ["edited app#5"]],
  [mcp("update_issue_labels", { issue_number: 5 }), ["edited app#5"]],
  [mcp("update_issue_state", { issue_number: 5, state: "closed" }), ["claimed app#5"]],
  [mcp("issue_read", { method: "get", issue_number: 5 }), ["viewed app#5"]],
])("learns from case %#", async ([fields, expected]) => {
  await trackCall(parseHookInput({ session_id: "s1", cwd: project(), ...fields }), {}, 0);
  expect(tracked()).toEqual(expected);
  expect(new Set(trackedItems("s1").map(({ host }) => host))).toEqual(new Set(["github.test"]));
});

test.for([
  shell(`echo "gh pr create"; echo ${APP}/pull/7`, `${APP}/pull/7`),
  shell("git commit -m 'run gh issue close 5'"),
  shell("gh pr view --json url -q .url", `${APP}/pull/7`),
  shell("gh pr create --dry-run", `${APP}/pull/7`),
  shell("gh api repos/acme/app/pulls -X GET -f state=open -q '.[].html_url'", `${APP}/pull/7`),
  shell("gh issue close 5 --help"),
  shell("gh issue close $NUMBER"),
  shell("cd $OTHER && gh issue close 5"),
  shell("gh issue close 99999999999"),
  failed("gh pr create -f", `a pull request for branch "work" into branch "main" already exists:\n${APP}/pull/7`),
  failed("gh issue close 5", "Exit code 1"),
  mcp("create_issue", {}, { url: "https://tracker.test/acme/issue/ENG-3" }),
])("learns nothing from case %#", async (fields) => {
  await trackCall(parseHookInput({ session_id: "s1", cwd: project(), ...fields }), {}, 0);
  expect(tracked()).toEqual([]);
});

test("reads an issue's number from a branch name, and no other number", () => {
  const named = [
    "12",
    "12-login",
    "fix/12-login",
    "dev/fix/12_login",
    "issue-12",
    "fix/GH-12",
    "feature/#12-x",
    "claude/issue-12-20260301-0900",
    "12-2fa",
  ];
  expect(named.filter((branch) => issueInBranch(branch) !== 12)).toEqual([]);
  const others = [
    "main",
    "release/12",
    "1.2.x",
    "12-x",
    "2026-03-01-notes",
    "PROJ-12",
    "node-20",
    "fix/2fa",
    "high-12",
    "pr/12",
    "dependabot/npm/12-a",
  ];
  expect(others.filter(issueInBranch)).toEqual([]);
});

test("the hook is gated by the pack, refreshes the pointer, and loses nothing to parallel calls", async () => {
  const cwd = project();
  const open = (number) => hook("track", { session_id: "s1", cwd, ...shell("gh pr create", `${APP}/pull/${number}`) });
  await open(9);
  writeFiles(cwd, { ".config/session-audit/config.yml": "packs:\n  monitors: false" });
  await open(9);
  expect([tracked(), findPointer(cwd, Date.now())]).toEqual([[], undefined]);
  writeFiles(cwd, { ".config/session-audit/config.yml": "packs:\n  monitors: true" });
  for (const ended of await Promise.all([1, 2, 3, 3].map(open)))
    expect(ended).toMatchObject({ code: 0, stdout: "", stderr: "" });
  expect(tracked().sort()).toEqual(["opened app#1", "opened app#2", "opened app#3"]);
  expect(findPointer(cwd, Date.now()).sessionId).toBe("s1");
});

test("the hook fails open", async () => {
  expect(await hook("track", "{ cut")).toMatchObject({ code: 0, stdout: "", stderr: "" });
});

test("many issues that were only read push out no pull request", async () => {
  await trackItems("s1", [item("opened", 1), ...Array.from({ length: 80 }, (_, index) => item("viewed", index + 1))]);
  expect([tracked().length, ...tracked().slice(0, 2)]).toEqual([51, "opened app#1", "viewed app#31"]);
});

test("the host runs the hook for each MCP tool that it reads", () => {
  const { matcher } = JSON.parse(readFileSync("hooks/hooks.json", "utf8")).hooks.PostToolUse.at(-1);
  const names = [...MCP_TOOLS.keys(), "update_issue_state"].map((key) => `mcp__github__${key.split(" ")[0]}`);
  expect(names.filter((name) => !new RegExp(matcher).test(name))).toEqual([]);
});
