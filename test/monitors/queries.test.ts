import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MONITORS } from "../../src/monitors/list.ts";
import { card, issue, pull } from "../support/graphql.ts";
import { BOARD, item, session } from "./setup.ts";

const BOARDS = [
  BOARD,
  { ...BOARD, projectOwnerType: undefined },
  { projectOwnerLogin: "dev", projectNumber: 2, projectOwnerType: "user" },
];
const CASES = MONITORS.flatMap(({ name, board }) =>
  [...BOARDS, ...(board === "required" ? [] : [{}])].map((one) => [name, one]),
);

test.for(CASES)("%s sends one valid query and no mutation, with the board %j", async ([name, board]) => {
  const tracked = ["opened", "filed", "claimed"].flatMap((role) => [item(role, 1), item(role, 2)]);
  const full = issue({ cards: [card({ Status: "Todo" })], labels: ["bug"], pulls: ["OPEN"] });
  const pulls = { 1: pull({ reviews: [["APPROVED"]], threads: [false], checks: "SUCCESS" }), 2: pull() };
  const world = await session(name, { tracked, config: { board }, issues: { 1: full, 2: issue() }, pulls });
  await world.cycle();
  expect(world.github.requests).toMatchObject([{ operations: ["query"], invalid: [], errors: undefined }]);
});

test("the host is told of every monitor", () => {
  const declared = JSON.parse(readFileSync("monitors/monitors.json", "utf8"));
  expect(declared.map(({ name, command }) => [name, command.split(" ").at(-1)])).toEqual(
    MONITORS.map(({ name }) => [name, name]),
  );
});
