import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { guardsToday, setGuard } from "../../src/guard/standing.ts";
import { isFile, isFolder } from "../../src/platform/files.ts";
import { statePath } from "../../src/platform/folders.ts";
import { choicesPath, findProject } from "../../src/platform/project.ts";
import { storedFiles } from "../../src/platform/store.ts";
import { journalPath } from "../../src/routing/journal-paths.ts";
import { evidence, finding, itemsOf, route } from "../routing/support.ts";
import { cli, hook } from "../support/run.ts";
import { scratchFolder, scratchRepository } from "../support/scratch.ts";
import { transcript, user } from "../support/transcript.ts";
import { project } from "./support.ts";

async function start(cwd) {
  const { stdout } = await hook("session-start", { session_id: "next", cwd, source: "startup" });
  return JSON.parse(stdout || "{}").systemMessage ?? "";
}

test("truncated guards are announced at the next start, once, and by doctor", async () => {
  const cwd = project();
  await cli(["guard", "ai-attribution", "deny"], { cwd });
  truncateSync(choicesPath(findProject(cwd)), 20);
  expect(await cli(["guard"], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining("is damaged") });
  const said = /guards and dismissals was damaged, and is set aside as .*choices\.json\.damaged/;
  expect(await start(cwd)).toMatch(said);
  expect(await start(cwd)).toBe("");
  expect((await cli(["doctor"], { cwd })).stdout).toMatch(said);
});

test.each(["a", "abc"])("an emptied journal entry is announced, and of %s only new breaches are filed", async (ids) => {
  const cwd = project();
  await route(cwd);
  truncateSync(storedFiles(journalPath(findProject(cwd), "done"))[0]);
  expect(await start(cwd)).toContain("routed findings was damaged");
  const again = [finding({ evidence: [...ids].map((id) => evidence(id, { moment: `turn ${id}` })) })];
  expect((await route(cwd, again)).already_routed).toMatchObject([{ destination: "unknown" }]);
  expect((await route(cwd, again)).routed).toEqual([]);
  expect(itemsOf(cwd)).toHaveLength(ids === "a" ? 1 : 2);
});

test("the guard still denies when a block of each cache and temp file is zeroed", async () => {
  const cwd = scratchRepository({ "CLAUDE.md": "- Never run `git reset --hard`.\n" });
  await setGuard(cwd, guardsToday(cwd).rules[0].id, "deny", Date.now());
  const env = { TMPDIR: scratchFolder() };
  const session = { session_id: "s", cwd, transcript_path: transcript([user("tidy up")], { cwd }) };
  const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "git reset --hard" } };
  const decision = async () =>
    (await hook("guard", { ...session, ...call }, { env })).json().hookSpecificOutput.permissionDecision;
  expect(await decision()).toBe("deny");
  const files = [env.TMPDIR, statePath("cache")]
    .filter(isFolder)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter(isFile);
  expect(files).not.toEqual([]);
  for (const file of files) {
    const bytes = readFileSync(file);
    writeFileSync(file, bytes.fill(0, bytes.length >> 1, Math.min(bytes.length, (bytes.length >> 1) + 4096)));
  }
  expect(await decision()).toBe("deny");
});
