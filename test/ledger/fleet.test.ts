import { hostname } from "node:os";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/run.ts";
import { scratchFolder } from "../support/scratch.ts";
import { daysAgo, inHome, use } from "./support.ts";

const block = (events, last_ts) => ({ days: 30, events, items: 1, last_ts, top: [{ name: "Explore", count: events }] });
const snapshot = (machine, ts, ledgers) =>
  JSON.stringify({
    v: 1,
    machine,
    ts,
    projects: Object.entries(ledgers).map(([project, ledger]) => ({ project, ledger })),
  });

test("a snapshot holds each known project, and can be merged", async () => {
  inHome({ ".claude/machines.json": JSON.stringify({ machines: { laptop: [hostname()] } }) });
  const [bare, busy] = [scratchFolder(), scratchFolder()];
  use(busy, "Explore", { ts: daysAgo(40) });
  const { ts } = use(busy, "Explore");
  const taken = await cli(["fleet", "snapshot", "--json"], { cwd: bare });
  expect(taken.json()).toEqual(
    JSON.parse(snapshot("laptop", taken.json().ts, { [basename(bare)]: null, [basename(busy)]: block(1, ts) })),
  );
  const { stdout } = await cli(["fleet", "merge", "a.json"], { cwd: scratchFolder({ "a.json": taken.stdout }) });
  expect(stdout).toMatch(/1 {2}laptop \(1\).*\n.*laptop \(no ledger\)/);
});

test("merging adds up each machine's newest snapshot", async () => {
  const cwd = scratchFolder({
    "new.json": snapshot("laptop", "2026-03-09T00:00:00Z", { shop: block(4, "2026-03-08T00:00:00Z"), blog: null }),
    "old.json": snapshot("laptop", "2026-03-01T00:00:00Z", { shop: block(99, "2026-02-28T00:00:00Z") }),
    "desk.json": Buffer.from(
      `\ufeff${snapshot("desk", "2026-03-05T00:00:00Z", { shop: block(3, "2026-03-04T00:00:00Z") })}`,
      "utf16le",
    ),
    "other.json": "{}",
  });
  expect(
    (await cli(["fleet", "merge", "new.json", "old.json", "desk.json", "--json"], { cwd })).json().projects,
  ).toMatchObject([
    { project: "shop", events: 7, last_ts: "2026-03-08T00:00:00Z", top: [{ name: "Explore", count: 7 }] },
    { project: "blog", events: null },
  ]);
  expect(await cli(["fleet", "merge", "other.json"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("other.json: `v` must be 1"),
  });
});
