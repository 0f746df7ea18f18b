import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { card, issue, LONG_AGO, withheld } from "../support/graphql.ts";
import { writeFiles } from "../support/scratch.ts";
import { BOARD, item, MINUTE, session } from "./setup.ts";

const CLOSED = { state: "CLOSED", closedAt: LONG_AGO, stateReason: "COMPLETED" };
const SOON = "2999-01-01T00:00:00Z";
const at = (status, more, place) => ({ cards: [card({ Status: status }, place)], ...more });
const working = (fields, board) =>
  session("board-hygiene", {
    branch: "fix/5-login",
    config: { board: { ...BOARD, ...board } },
    issues: { 5: issue(fields) },
  });

test.for([
  ["is still Todo on the board", at("Todo")],
  ["is still Todo on the board", { cards: [card({ STATUS: "📋 TO DO" })] }],
  ["is still Todo on the board", at("ready"), { statuses: { todo: ["Backlog", "Ready"] } }],
  [
    "is still Todo on the board",
    at("Todo", {}, { number: 2, owner: { __typename: "User", login: "dev" } }),
    { projectOwnerLogin: "Dev", projectNumber: 2, projectOwnerType: "user" },
  ],
  ["is still Todo on the board", at("Todo"), { projectOwnerType: undefined }],
  ["is closed but not Done on the board", at("In Progress", CLOSED)],
  ["is closed but not Done on the board", { cards: [card({})], ...CLOSED }],
  ["is Done on the board but still open", at("done")],
  ["is In Review with no pull request", at("In review")],
  ["is In Review with no pull request", at("In Review", { pulls: ["CLOSED"] })],
  ["is Blocked with no comment since", at("Blocked")],
  ["is Blocked with no comment since", at("Blocked", { comments: ["2019-01-01T00:00:00Z"] })],
])("says that the issue %s (%#)", async ([fact, fields, board]) => {
  expect(await (await working(fields, board)).facts()).toBe(`issue #5 ${fact}`);
});

test.for(
  Object.entries({
    "it is in progress": at("In Progress"),
    "it is on no board": CLOSED,
    "it is Todo on another board": at("Todo", {}, { number: 9 }),
    "it is closed and Done": at("Done", CLOSED),
    "the board's workflow has had no time": at("In Progress", { ...CLOSED, closedAt: SOON }),
    "it was dropped": at("Todo", { ...CLOSED, stateReason: "NOT_PLANNED" }),
    "it has only just become Done": at("Done", {}, { since: SOON }),
    "a pull request is open": at("In Review", { pulls: ["CLOSED", "OPEN"] }),
    "a pull request may be past the page": at("In Review", { pulls: Array(101).fill("CLOSED") }),
    "a comment followed the block": at("Blocked", { comments: ["2019-01-01T00:00:00Z", "2020-01-02T00:00:00Z"] }),
    "a comment came just before the block": at("Blocked", { comments: ["2019-12-31T23:59:00Z"] }),
    "a part is withheld": at("In Review", { stateReason: withheld }),
  }),
)("is silent where %s", async ([, fields]) => {
  expect(await (await working(fields)).cycle()).toEqual({
    state: "nothing-due",
    reason: "nothing due: watching 1 issue",
  });
});

test("names a board that GitHub does not show", async () => {
  expect((await (await working(at("Todo"), { projectNumber: 4 })).cycle()).reason).toMatch(
    /^no board: GitHub shows none/,
  );
});

test.for([
  ["claimed ones", [item("edited", 1), item("claimed", 2)], false, [2]],
  ["the only one edited", [item("viewed", 2), item("edited", 1)], false, [1]],
  ["none while sorting several", [item("edited", 1), item("edited", 2)], true, []],
  ["none that was just filed", [item("filed", 1), item("edited", 1)], true, []],
  ["none that was only read", [item("viewed", 1)], false, []],
  ["the only one read, once files change", [item("viewed", 1)], true, [1]],
])("takes as the issue in hand %s", async ([, tracked, edits, expected]) => {
  const issues = { 1: issue(at("Todo")), 2: issue(at("Todo")) };
  const world = await session("board-hygiene", { tracked, issues, config: { board: BOARD } });
  if (edits) writeFiles(world.cwd, { "a.txt": "changed" });
  expect((await world.facts())?.match(/\d+/g).map(Number) ?? []).toEqual(expected);
});

describe("uncommitted work", () => {
  const touch = (world, path) => utimesSync(join(world.cwd, path), world.now / 1000, world.now / 1000);

  test("is stale after 30 untouched minutes, with no board and no call", async () => {
    const world = await session("board-hygiene", { branch: "5-login" });
    writeFiles(world.cwd, { "a.txt": "changed", "new folder/é.txt": "new" });
    for (let edits = 0; edits < 4; edits += 1) {
      touch(world, "new folder/é.txt");
      world.now += 29 * MINUTE;
      expect(await world.facts()).toBeUndefined();
    }
    world.now += 1.5 * MINUTE;
    expect((await world.cycle()).line).toBe(
      "session-audit board-hygiene: uncommitted work in 2 files has been untouched for 30 minutes. Next step: tell the user about the uncommitted work, and leave the decision to them.",
    );
    expect(world.github.requests).toEqual([]);
  });

  test("counts a deletion from when it happened", async () => {
    const world = await session("board-hygiene", { branch: "5-login" });
    rmSync(join(world.cwd, "src"), { recursive: true });
    expect(await world.facts()).toBeUndefined();
    world.now += 31 * MINUTE;
    expect(await world.facts()).toMatch(/^uncommitted work in 1 file /);
  });

  test.for([
    ["5-login", {}],
    ["notes", { "a.txt": "changed" }],
  ])("needs both an issue and a change: %s", async ([branch, files]) => {
    const world = await session("board-hygiene", { branch });
    writeFiles(world.cwd, files);
    world.now += 60 * MINUTE;
    expect(await world.facts()).toBeUndefined();
  });
});
