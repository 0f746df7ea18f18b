import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { choicesPath, findProject } from "../../src/platform/project.ts";
import { storedFiles } from "../../src/platform/store.ts";
import { journalPath } from "../../src/routing/journal-paths.ts";
import { evidence, finding, itemsOf, route } from "../routing/support.ts";
import { cli, hook } from "../support/run.ts";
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
