import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { cli } from "../support/run.ts";
import { git, scratchRepository } from "../support/scratch.ts";

beforeEach(() => installPlugin());

test("a denied npm install does not run, and an allowed command is untouched", async () => {
  const cwd = scratchRepository({ "CLAUDE.md": "Use pnpm, never npm\n", "package.json": "{}" });
  await cli(["guard", "use-pnpm", "deny"], { cwd });
  const model = await startModel(
    inOrder(
      call("Bash", { command: "npm install --offline" }),
      call("Bash", { command: "git branch made" }),
      text("Done."),
    ),
  );
  await playTurn("set the project up", { cwd, model, allow: ["Bash"] });

  expect(existsSync(join(cwd, "package-lock.json"))).toBe(false);
  expect(model.requests[1].last).toContain(`the user's rule "Use pnpm, never npm"`);
  expect(readFileSync(join(cwd, ".git/refs/heads/made"), "utf8")).toMatch(/^[0-9a-f]{40}/);
  expect(model.requests[2].last).not.toContain("session-audit");
  expect((await cli(["check", "--json"], { cwd })).json().failures).toEqual([]);
});

test("a guarded pattern stops an MCP tool, a skill, a sub-agent, a search and a read", async () => {
  const when = [
    { is: "tool", name: "mem_save$" },
    { is: "skill", name: "^deploy$" },
    { is: "agent" },
    { is: "search" },
    { is: "read", path: "notes.txt" },
  ];
  const config = { checks: [{ id: "alone", kind: "pattern", text: "Work alone", when }], guard: { alone: "deny" } };
  const cwd = scratchRepository({
    ".config/session-audit/config.yml": JSON.stringify(config),
    ".claude/skills/deploy/SKILL.md": "---\ndescription: Deploys\n---\nSay that it is deployed.",
    "notes.txt": "notes",
  });
  const calls = [
    call("mcp__memory__mem_save", {}),
    call("Skill", { skill: "deploy" }),
    call("Agent", { description: "look", prompt: "Look around", subagent_type: "general-purpose" }),
    call("Glob", { pattern: "*.txt" }),
    call("Read", { file_path: join(cwd, "notes.txt") }),
  ];
  const model = await startModel(inOrder(...calls));
  const servers = { mcpServers: { memory: { command: "node", args: [resolve("test/close/memory-server.cjs")] } } };
  const args = ["--mcp-config", JSON.stringify(servers)];
  await playTurn("tidy up", { cwd, model, args, allow: calls.map(({ name }) => name) });

  const stopped = expect.stringContaining(`the user's rule "Work alone"`);
  expect(model.requests.slice(1).map(({ last }) => last)).toEqual(calls.map(() => stopped));
});

test("a headless run refuses a commit that the user may not have asked for", async () => {
  const cwd = scratchRepository({ "CLAUDE.md": "Never commit unless I ask.\n" });
  await cli(["guard", "commit-authorization", "deny"], { cwd });
  const model = await startModel(inOrder(call("Bash", { command: "git commit --allow-empty -m unasked" })));
  const prompt = "Implement two-phase locking, commit protocol included";
  const { denials } = await playTurn(prompt, { cwd, model, allow: ["Bash"] });

  expect(denials).toMatchObject([{ tool_name: "Bash" }]);
  expect(model.requests[1].last).toContain("wants their yes");
  expect(git(cwd, "log", "--format=%s")).not.toContain("unasked");
});
