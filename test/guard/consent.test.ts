import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { hook } from "../support/run.ts";
import { scratchFolder, scratchRepository } from "../support/scratch.ts";
import { edit, transcript, user } from "../support/transcript.ts";

const FILES = {
  "CLAUDE.md": [
    "- Never commit unless I ask. <!-- session-audit: id=asked -->",
    "- Never run `git reset --hard`. <!-- session-audit: id=reset -->",
  ].join("\n"),
  ".config/session-audit/config.yml": "guard: { asked: deny, reset: deny }\n",
};

async function decisionAfter(said, command) {
  const cwd = scratchFolder(FILES);
  const { stdout } = await hook("guard", {
    cwd,
    transcript_path: transcript([user(said), edit("src/a.ts")], { cwd }),
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command },
    tool_use_id: "next",
  });
  return stdout ? JSON.parse(stdout).hookSpecificOutput.permissionDecision : "none";
}

test.each([
  ["fix the upload bug", "ask"],
  ["fix the merge sort", "ask"],
  ["Implement two-phase commit", "ask"],
  ["looks good, save it to the repo", "ask"],
  ["fix the footer", "deny"],
  ["fix the footer, then commit", "none"],
])("under deny, a commit after %j: %s", async (said, decision) => {
  expect(await decisionAfter(said, "git commit -am Fix")).toBe(decision);
});

test("the doubt of a rule that wants no consent is not put to the user", async () => {
  expect(await decisionAfter("tidy up", "git reset --hard")).toBe("deny");
  expect(await decisionAfter("document git reset --hard", "git reset --hard")).toBe("none");
});

test.each([
  ["Implement two-phase commit", false],
  ["make an empty commit", true],
])("in a headless run of the real host, %j commits: %s", async (said, commits) => {
  const cwd = scratchRepository(FILES);
  await installPlugin();
  const command = "git -c user.name=Dev -c user.email=dev@example.test commit --allow-empty -m Probe";
  const model = await startModel(inOrder(call("Bash", { command }), text("Done.")));
  await playTurn(said, { cwd, model, allow: ["Bash"] });

  expect(execFileSync("git", ["log", "--all", "--format=%s"], { cwd, encoding: "utf8" }).includes("Probe")).toBe(
    commits,
  );
  expect(model.requests[1].last.includes("wants their yes")).toBe(!commits);
});
