import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { query, summary } from "../../src/ledger/query.ts";
import { cli } from "../support/run.ts";
import { scratchFolder } from "../support/scratch.ts";
import { daysAgo, described, LEDGER, names, use } from "./support.ts";

test("adds up by name, whatever the type, and leaves observations out", () => {
  const root = scratchFolder({ ".claude/skills/deploy/SKILL.md": described("roll-out") });
  use(root, "Explore", { item_type: "agent" });
  use(root, "deploy", { session_id: "a", ts: "2026-03-02T00:00:00Z" });
  use(root, "deploy", { session_id: "a", ts: "2026-03-02T01:00:00+02:00", item_type: "command", source: "backfill" });
  use(root, "roll-out", { session_id: "b", ts: "2026-03-05T00:00:00Z" });
  use(root, "deploy", { event_type: "improvised" });
  const [first, ...rest] = query(root);
  expect(first).toEqual({
    name: "deploy",
    count: 3,
    types: ["command", "skill"],
    first_seen: "2026-03-01T23:00:00.000Z",
    last_seen: "2026-03-05T00:00:00.000Z",
    sessions: 2,
    sources: ["backfill", "hook"],
  });
  expect(rest).toMatchObject([{ name: "Explore", count: 1, sessions: 0 }]);
});

test("the command keeps to --days and says what it skipped", async () => {
  const cwd = scratchFolder();
  use(cwd, "old", { ts: daysAgo(10) });
  appendFileSync(join(cwd, LEDGER), '{"v":1}\nnull\n\n{"torn');
  use(cwd, "new", { ts: daysAgo(1) });
  const ended = await cli(["ledger", "query", "--cwd", cwd, "--days", "7", "--json"]);
  expect(names(ended.json().items)).toEqual(["new"]);
  expect(ended.stderr).toContain("skipped 3 unreadable lines");
  expect((await cli(["ledger", "query"], { cwd })).stdout).toContain("2 uses of 2 items");
});

test("a summary tells no ledger from an empty window", () => {
  const root = scratchFolder();
  expect(summary(root)).toBeNull();
  const { ts } = use(root, "deploy", { ts: daysAgo(40) });
  expect(summary(root)).toEqual({ days: 30, events: 0, items: 0, last_ts: null, top: [] });
  expect(summary(root, { days: 50 })).toEqual({
    days: 50,
    events: 1,
    items: 1,
    last_ts: ts,
    top: [{ name: "deploy", count: 1 }],
  });
});

test("a name is one item in either Unicode form and any letter case", () => {
  const root = scratchFolder();
  for (const name of ["résumé", "résumé".normalize("NFD"), "/Résumé"]) use(root, name);
  expect(query(root)).toMatchObject([{ name: "résumé", count: 3 }]);
});
