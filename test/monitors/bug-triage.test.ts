import { expect, test } from "vitest";
import { card, issue, withheld } from "../support/graphql.ts";
import { BOARD, item, MINUTE, session } from "./setup.ts";

const FACT = "issue #3 is a bug with no severity";
const filed = (fields, config) =>
  session("bug-triage", { tracked: [item("filed", 3)], issues: { 3: issue(fields) }, config });
const bug = (...labels) => ({ labels: ["bug", ...labels] });

test.for([
  [bug()],
  [{ labels: ["Type: Bug 🐛"] }],
  [{ labels: ["kind/bug"] }],
  [{ issueType: { name: "Bug" } }],
  [bug("needs-severity", "severity: unknown", "low-hanging-fruit", "several")],
  [{ labels: ["defect"] }, { triage: { bugLabels: ["bug", "Defect"] } }],
  [{ ...bug(), cards: [card({ Status: "Todo" }), card({ Severity: "High" }, { number: 9 })] }, { board: BOARD }],
])("speaks of %j", async ([fields, config]) => {
  expect(await (await filed(fields, config)).facts()).toBe(FACT);
});

test.for([
  ...["severity: high", "Sev2", "P1", "S3 - minor", "priority/low", "critical"].map((label) => [bug(label)]),
  [bug("ouch"), { triage: { severityLabels: "Ouch" } }],
  [{ ...bug(), cards: [card({ severity: "High" })] }, { board: BOARD }],
  [{ ...bug(), cards: Array(21).fill(card({}, { number: 9 })) }, { board: BOARD }],
  [{ labels: ["debug", "not a bug", "enhancement"] }],
  [{ ...bug(), state: "CLOSED" }],
  [{ ...bug(), title: "[rule:ai-attribution] A commit credits an AI" }],
  [bug("authoring-gap")],
  [bug(...Array(100).fill("other"))],
  [{ ...bug(), issueType: withheld }],
])("is silent on case %#", async ([fields, config]) => {
  expect(await (await filed(fields, config)).cycle()).toEqual({
    state: "nothing-due",
    reason: "nothing due: watching 1 issue",
  });
});

test("is silent where the board that may hold the severity is out of sight", async () => {
  expect((await (await filed(bug(), { board: { ...BOARD, projectNumber: 4 } })).cycle()).state).toBe("no-board");
});

test("waits out the grace", async () => {
  const world = await filed({ ...bug(), createdAt: new Date().toISOString() });
  world.now += 14 * MINUTE;
  expect(await world.facts()).toBeUndefined();
  world.now += MINUTE;
  expect(await world.facts()).toBe(FACT);
});

test("goes on without issue types on a server that has none", async () => {
  const world = await filed(bug());
  const errors = [{ message: "No such field", extensions: { code: "undefinedField", fieldName: "issueType" } }];
  world.github.intercept = (response, { query }) =>
    query.includes("issueType") &&
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ errors }));
  expect((await world.cycle()).state).toBe("failing");
  world.now += 5 * MINUTE;
  expect(await world.facts()).toBe(FACT);
});
