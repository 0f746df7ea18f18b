import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { keysOf } from "../../src/findings/identity.ts";
import { encode } from "../../src/platform/encoding.ts";
import { currentRoot, findProject } from "../../src/platform/project.ts";
import { withItemState } from "../../src/routing/backlog-text.ts";
import { isWaiting, noteEnded, readEnded } from "../../src/routing/ended.ts";
import { retract, retractionLine, withdraw } from "../../src/routing/withdraw.ts";
import { scratchRepository } from "../support/scratch.ts";
import { backlogOf, evidence, finding, route, withConfigurator } from "./support.ts";

const keys = (id) => keysOf("commit-authorization", evidence(id), { transcript: "t.jsonl" });
const of = (...ids) => [finding({ evidence: ids.map((id) => evidence(id)) })];
const states = (root) => backlogOf(root).match(/(?<=— state:)\w+(?= north:audit)/g);

test("an item is marked once none of its breaches stands, is not filed again, and can be restored", async () => {
  const cwd = scratchRepository();
  await route(cwd, of("a", "b"));
  await route(cwd, of("c"));
  const before = backlogOf(cwd);
  expect(await withdraw(cwd, keys("a"), "asked")).toMatchObject([{ ref: "BACKLOG.md BL-001", outcome: "stands" }]);
  expect(backlogOf(cwd)).toBe(before);
  expect(await withdraw(cwd, keys("b"), "asked")).toMatchObject([{ outcome: "marked" }]);
  expect((await route(cwd, of("a", "b"))).routed).toEqual([]);
  expect(states(cwd)).toEqual(["Withdrawn", "Open"]);
  await retract(cwd, keys("b"));
  expect(backlogOf(cwd)).toBe(before);
});

test("an issue is named to the user, and left alone", async () => {
  const { github, cwd } = await withConfigurator();
  await route(cwd);
  const asked = github.steps.length;
  const [issue] = await withdraw(cwd, keys("a"), "asked");
  expect(retractionLine(issue, "Withdrawn")).toMatch(/^Issue #128 is yours to close: https:.*\/issues\/128$/);
  expect(github.steps).toHaveLength(asked);
});

test("a finding in the state folder is marked", async () => {
  const { location } = (await route(undefined)).routed[0];
  await withdraw(undefined, keys("a"), "asked");
  expect(readFileSync(location, "utf8")).toMatch(/^\*\*State\*\*: Withdrawn\n\n# /);
});

test("a waiting finding loses that breach, and with the last one the session stops waiting", async () => {
  const cwd = scratchRepository();
  const session = { id: "s", transcript: "t.jsonl" };
  await noteEnded(cwd, { sessionId: "s", transcript: "t.jsonl", findings: { failures: of("a", "b"), session } });
  expect(await withdraw(cwd, keys("a"), "asked")).toEqual([]);
  expect(readEnded("s").findings.failures).toEqual(of("b"));
  await withdraw(cwd, keys("b"), "asked");
  expect(isWaiting(readEnded("s"))).toBe(false);
});

test("the mark follows a renamed project, and spares a later item with the same id", async () => {
  const old = scratchRepository();
  await route(old, of("a"));
  const cwd = `${old}-renamed`;
  renameSync(old, cwd);
  currentRoot(findProject(cwd));
  expect(await withdraw(cwd, keys("a"), "asked")).toMatchObject([{ outcome: "marked" }]);
  writeFileSync(join(cwd, "docs/BACKLOG.md"), "");
  await route(cwd, of("b"));
  expect(await withdraw(cwd, keys("a"), "asked")).toMatchObject([{ outcome: "unmarked" }]);
  expect(states(cwd)).toEqual(["Open"]);
});

const item = (id, state) => `- [${id}] [rule:x] Café — a.\r\n  Proposed fix: b. — state:${state} north:audit:x\r\n`;

test.each([
  ["utf-8", "\ufeff"],
  ["utf-16le", "\ufeff"],
  ["utf-16be", "\ufeff"],
  ["windows-1252", ""],
])("a backlog in %s keeps every other byte", (encoding, mark) => {
  const saved = (state) => encode(mark + item("BL-1", "Open") + item("BL-2", state) + item("BL-3", "Open"), encoding);
  expect(withItemState(saved("Open"), "BL-2", "Dismissed")).toEqual(saved("Dismissed"));
});

test.each([item("BL-1", "Done"), "- [BL-1] [rule:x] cut short\n", ""])("what the user changed stays: %j", (text) => {
  expect(withItemState(Buffer.from(text + item("BL-2", "Open")), "BL-1", "Dismissed")).toBeUndefined();
});
