import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Memory } from "../../src/monitors/memory.ts";
import { trackItems } from "../../src/monitors/tracking/items.ts";
import { listFolder } from "../../src/platform/files.ts";
import { privateTempFolder } from "../../src/platform/folders.ts";
import { logPath } from "../../src/platform/log.ts";
import { pull } from "../support/graphql.ts";
import { writeFiles } from "../support/scratch.ts";
import { say, transcript, user } from "../support/transcript.ts";
import { configure, HOUR, item, MINUTE, session } from "./setup.ts";

const JSON_TYPE = { "content-type": "application/json" };
const failing = (config) =>
  session("pr-settlement", { tracked: [item("opened", 7)], pulls: { 7: pull({ checks: "FAILURE" }) }, config });
const storesIn = (name) => listFolder(privateTempFolder(name)).map((file) => join(privateTempFolder(name), file));
const minutes = ({ lines }) => lines.map(({ minute }) => minute);

test("24 hours of one unchanged condition give three lines, a cooldown apart", async () => {
  const world = await failing();
  expect(minutes(await world.run(24 * HOUR))).toEqual([2, 32, 62]);
  expect(world.github.requests).toHaveLength(959);
});

test("a changed state speaks at the next cycle", async () => {
  const world = await failing();
  const { lines } = await world.run(20 * MINUTE, (cycle) => {
    if (cycle === 3) world.github.pulls[7] = pull({ checks: "FAILURE", mergeable: "CONFLICTING" });
  });
  expect(lines).toMatchObject([
    { cycle: 1, line: expect.stringContaining("failing checks") },
    {
      cycle: 3,
      line: "session-audit pr-settlement: PR #7 conflicts with its base. Next step: tell the user about the conflict.",
    },
  ]);
});

test("waits 120 s, then 90 s ± 20 s, whatever a project's config says", async () => {
  const world = await failing();
  writeFiles(world.cwd, {
    ".config/session-audit/config.yml": "monitors: { pollSeconds: 1, initialDelaySeconds: 0, cooldownMinutes: 0 }",
  });
  const draws = [0, 1];
  const { waits, lines } = await world.run(4 * MINUTE, undefined, () => draws.shift());
  expect(waits.map(Math.round)).toEqual([120_000, 70_000, 110_000]);
  expect(lines).toHaveLength(1);
});

test("while off it says and asks nothing, and it follows the config both ways", async () => {
  const world = await failing({ packs: { monitors: false } });
  const run = await world.run(3 * HOUR, (cycle) => {
    if (cycle === 4 || cycle === 5) configure(world.github, { packs: { monitors: cycle === 4 } });
  });
  expect(minutes(run)).toEqual([17]);
  expect(world.github.requests).toHaveLength(1);
});

describe("the loop outlives", () => {
  test.for(
    Object.entries({
      401: (response) => response.writeHead(401, JSON_TYPE).end('{"message":"Bad credentials"}'),
      403: (response) => response.writeHead(403, JSON_TYPE).end('{"message":"Forbidden"}'),
      502: (response) => response.writeHead(502, { "content-type": "text/html" }).end("<h1>Bad gateway</h1>"),
      "no answer": () => true,
      "an answer that never ends": (response) => response.writeHead(200, JSON_TYPE).write("{") || true,
      "a dropped connection": (response) => response.destroy(),
      "cut JSON": (response) => response.writeHead(200, JSON_TYPE).end('{"data":{"item0"'),
      "JSON null": (response) => response.writeHead(200, JSON_TYPE).end("null"),
      "errors that are no list": (response) => response.writeHead(200, JSON_TYPE).end('{"errors":7}'),
      "data of another shape": (response) =>
        response.writeHead(200, JSON_TYPE).end('{"data":{"item0":{"pullRequest":[1]}}}'),
    }),
  )("%s", async ([, answer]) => {
    const world = await failing({ monitors: { timeoutSeconds: 0.3 } });
    world.github.intercept = (response) => world.github.requests.length <= 2 && answer(response);
    const { lines } = await world.run(HOUR, () => world.github.requests.length >= 2 && configure(world.github));
    expect(lines[0].line).toContain("PR #7 has failing checks");
    expect(lines[0].cycle).toBeGreaterThan(2);
    expect(readFileSync(logPath(), "utf8")).toMatch(/^\S+ monitor pr-settlement: github.test [^\n]+\n$/);
  });

  test("a store that is corrupt at the start, and at every cycle", async () => {
    const world = await failing();
    await world.cycle();
    const run = await world.run(3 * HOUR, () => writeFileSync(storesIn("monitors")[0], '{"v":1,"entr\0'));
    expect(minutes(run)).toEqual([2, 32, 62]);
  });

  test("a store that cannot be written", async () => {
    const world = await failing();
    await world.cycle();
    const [store] = storesIn("monitors");
    rmSync(store);
    mkdirSync(store);
    expect(minutes(await world.run(3 * HOUR))).toEqual([2, 32, 62]);
  });

  test("corrupt tracked items and a corrupt pointer", async () => {
    const world = await failing();
    for (const path of [...storesIn("tracked"), ...storesIn("pointers")]) writeFileSync(path, "[");
    const { lines } = await world.run(10 * MINUTE, async (cycle) => {
      if (cycle === 2) world.point();
      if (cycle === 3) await trackItems("s1", [item("opened", 7)]);
    });
    expect(lines).toMatchObject([{ cycle: 3 }]);
  });

  test("a deleted working folder", async () => {
    const world = await failing();
    expect(
      minutes(await world.run(40 * MINUTE, (cycle) => cycle === 2 && rmSync(world.cwd, { recursive: true }))),
    ).toEqual([2, 32]);
  });

  test("a config that is being mended", async () => {
    const world = await failing();
    writeFiles(homedir(), { ".config/session-audit/config.yml": "packs: { monitors: [" });
    expect((await world.run(10 * MINUTE, (cycle) => cycle === 3 && configure(world.github))).lines).toMatchObject([
      { cycle: 3 },
    ]);
  });
});

test("a restart repeats nothing", async () => {
  const world = await failing();
  expect(minutes(await world.run(10 * MINUTE))).toEqual([2]);
  expect((await world.run(10 * MINUTE)).lines).toEqual([]);
  expect((await world.run(3 * HOUR)).lines).toHaveLength(2);
});

test("the store is capped and pruned, but never of a condition that lasts", () => {
  const memory = new Memory("s1", "test");
  const lasting = [{ key: "lasting", once: true }];
  const stored = () => JSON.parse(readFileSync(storesIn("monitors")[0], "utf8")).entries.length;
  const crowd = Array.from({ length: 600 }, (_, index) => ({ key: `passing ${index}` }));
  memory.record(lasting, [...lasting, ...crowd], 0);
  expect(stored()).toBe(500);
  for (let day = 1; day < 10; day += 1) memory.record(lasting, [], day * 24 * HOUR);
  expect([stored(), memory.due(lasting, 240 * HOUR, 0)]).toEqual([1, []]);
});

test("what does not fit in one line comes in the next", async () => {
  const numbers = Array.from({ length: 12 }, (_, index) => index + 1);
  const pulls = Object.fromEntries(numbers.map((number) => [number, pull({ state: "MERGED" })]));
  const world = await session("pr-settlement", { tracked: numbers.map((number) => item("opened", number)), pulls });
  expect((await world.run(10 * MINUTE)).lines.map(({ line }) => line.match(/#/g).length)).toEqual([10, 2]);
});

test("follows its own host to a new session, past a fresher session in the same folder", async () => {
  const world = await failing();
  world.github.pulls[8] = pull({ state: "MERGED" });
  await trackItems("s2", [item("opened", 8)]);
  world.now += 1;
  process.env.CLAUDE_PID = "1";
  onTestFinished(() => delete process.env.CLAUDE_PID);
  world.point({ sessionId: "s2" });
  expect(await world.facts()).toBe("PR #7 has failing checks");
  delete process.env.CLAUDE_PID;
  world.point({ sessionId: "s2" });
  expect(await world.facts()).toBe("PR #8 was merged");
});

test("a line waits for the user's answer, and is not lost", async () => {
  const world = await failing();
  const steps = [user("go"), say("Shall I rename it too?")];
  const path = transcript(steps);
  world.point({ transcriptPath: path });
  const { lines } = await world.run(
    10 * MINUTE,
    (cycle) => cycle === 4 && transcript([...steps, user("no")], { path }),
  );
  expect(lines).toMatchObject([{ cycle: 4 }]);
});
